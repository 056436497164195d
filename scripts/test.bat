@echo off
rem Runs the tests. Arguments go to pytest.
call "%~dp0with-python.bat" test %*
set "RESULT=%errorlevel%"
if "%~1"=="" if not defined CI pause
exit /b %RESULT%
