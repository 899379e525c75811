@echo off
rem Runs an installed bitloom. BITLOOM_OPTS adds JVM options, and BITLOOM_CLASSPATH adds jars.
setlocal DisableDelayedExpansion
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
set "jars=%~dp0..\lib\bitloom.jar"
if defined BITLOOM_CLASSPATH set "jars=%jars%;%BITLOOM_CLASSPATH%"
rem The first JIT tier alone is faster on all but jobs of gigabytes.
set "options=-XX:MaxRAMPercentage=75 -XX:TieredStopAtLevel=1 -XX:C1MaxInlineLevel=3"
"%java%" %options% %BITLOOM_OPTS% -cp "%jars%" dev.bitloom.cli.Main %*
exit /b %ERRORLEVEL%
