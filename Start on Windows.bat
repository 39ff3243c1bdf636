@echo off
cd /d "%~dp0"
for %%p in (py python) do %%p -c "pass" >nul 2>&1 && (%%p scripts\start.py %* || pause & exit /b)
echo Skull League needs Python. Install it from https://www.python.org/downloads/ and open this again.
echo Skull League demande Python. Installez-le depuis cette adresse, puis rouvrez ce fichier.
pause
