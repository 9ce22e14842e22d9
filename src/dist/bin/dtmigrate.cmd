@echo off
rem Runs an installed dtmigrate on Windows. lib\start.sh says why each setting is there.
setlocal DisableDelayedExpansion

set "DT_JAVA=java.exe"
if defined JAVA_HOME set "DT_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%DT_JAVA%" goto run
where /q java.exe && if not defined JAVA_HOME goto run
echo dtmigrate: error: Java was not found. Install Java 17 or later, or set JAVA_HOME. 1>&2
exit /b 2

:run
set "DT_CLASSPATH=%~dp0..\lib\dtmigrate.jar;%~dp0..\lib\*"
set "DT_FLAGS=-XX:+UseParallelGC -Xmn64m -XX:InitialTenuringThreshold=1 -XX:MaxTenuringThreshold=1"
for %%c in (profile rehearse extract deploy status compare) do if "%~1"=="%%c" goto drivers
goto java

:drivers
set "DT_CLASSPATH=%DT_CLASSPATH%;%~dp0..\drivers\*"
set "DT_FLAGS=%DT_FLAGS% --enable-native-access=ALL-UNNAMED"
set SNOWFLAKE_DISABLE_PLATFORM_DETECTION=true
set SNOWFLAKE_DISABLE_MINICORE=true

:java
"%DT_JAVA%" "@%~dp0..\lib\java.options" %DT_FLAGS% %JAVA_OPTS% -cp "%DT_CLASSPATH%" io.dtmigrate.cli.Main %*
exit /b %ERRORLEVEL%
