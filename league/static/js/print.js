// A page for paper opens the print dialog by itself, so that printing is one click.

const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());
addEventListener("load", () => print());
