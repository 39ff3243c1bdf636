from league.cli import main

main(prog_name="league")
