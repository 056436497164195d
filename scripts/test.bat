@echo off
rem Runs the tests. Arguments go to pytest.
call "%~dp0with-python.bat" test %*
