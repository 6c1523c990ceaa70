@echo off
rem Starts the game for the local network, and opens it in the browser.
title Tic-tac-toe: close this window to stop
rem Unlike cd, this can enter a network folder.
pushd "%~dp0"
if not exist relay.exe (echo Unpack the folder first: right-click the zip file and choose Extract All.& pause & exit /b 1)
relay.exe --lan --open %* || pause
popd
