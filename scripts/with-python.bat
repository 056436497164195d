@echo off
rem Runs launch.py with the first Python that is new enough.
setlocal
set "FOUND="
for %%P in ("py -3" "python") do (
    if not defined FOUND call %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "FOUND=%%~P"
)
if not defined FOUND (
    echo Campaign Umpire needs Python 3.11 or later: https://www.python.org/downloads/
    exit /b 1
)
call %FOUND% "%~dp0launch.py" %*
exit /b %errorlevel%
