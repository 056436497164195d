@echo off
rem Double-click to start the bot. From a terminal it runs any umpire command.
call "%~dp0with-python.bat" run %*
if errorlevel 1 (
    rem Keep a double-clicked window open, so that the reason can be read.
    if "%~1"=="" pause
    exit /b 1
)
