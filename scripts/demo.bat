@echo off
rem Double-click to try the bot in a browser, with no token.
call "%~dp0with-python.bat" run demo %*
if errorlevel 1 pause
