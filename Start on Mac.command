#!/bin/sh
cd "$(dirname "$0")" || exit
if command -v python3 >/dev/null && python3 -c ""; then exec python3 scripts/start.py "$@"; fi
echo "Skull League needs Python. Install it from https://www.python.org/downloads/ and open this again."
echo "Skull League demande Python. Installez-le depuis cette adresse, puis rouvrez ce fichier."
exit 1
