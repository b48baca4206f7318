# shellcheck shell=bash
# The C# binding. ./dev reads this file.

readonly csharp=build/csharp

with_dotnet() {
    local quiet=(env DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_NOLOGO=1)
    if has dotnet; then
        "${quiet[@]}" "$@"
    else
        conda_environment dotnet dotnet-sdk=10
        "${quiet[@]}" micromamba run --prefix "$tools/dotnet" "$@"
    fi
}

write_csharp() {
    mkdir -p "$csharp/Byway"
    python3 -B bindings/generator/csharp.py "$csharp/Byway/Api.cs"
}

# Leaves all that a game needs in build/csharp/Byway: the sources and the native libraries.
build_csharp() {
    configure
    compile byway_c byway_import_c
    rm -rf "$csharp/Byway"
    write_csharp
    cp bindings/csharp/src/*.cs bindings/csharp/Byway.asmdef LICENSE "$csharp/Byway"
    # With links followed, since an engine's folder of assets holds none. The second library asks for the first by its
    # name with a version.
    cp -L "$build"/libbyway_c.so "$build"/libbyway_c.so.0 "$build"/libbyway_import_c.so "$csharp/Byway"
}

test_csharp() {
    local mcs=(mcs -langversion:7.2 -unsafe -warnaserror) arguments=("$build/byway" levels)
    need mono-mcs mono-runtime libmono-system-core4.0-cil
    build_csharp
    compile byway_cli
    export LD_LIBRARY_PATH=$PWD/$build${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

    say "on Mono"
    "${mcs[@]}" -target:library -out:"$csharp/Byway.dll" "$csharp"/Byway/*.cs
    "${mcs[@]}" -r:"$csharp/Byway.dll" -out:"$csharp/Tests.exe" tests/csharp/*.cs
    "${mcs[@]}" -r:"$csharp/Byway.dll" -out:"$csharp/Chase.exe" samples/Chase.cs
    "${mcs[@]}" -target:library -out:"$csharp/Engines.dll" '-define:UNITY_5_3_OR_NEWER;GODOT' \
        "$csharp"/Byway/*.cs tests/csharp/Engines.cs
    mono "$csharp/Tests.exe" "${arguments[@]}"
    mono "$csharp/Chase.exe"

    say "on .NET"
    with_dotnet dotnet build tests/csharp --configuration Release --disable-build-servers --verbosity quiet
    with_dotnet dotnet "$csharp/dotnet/bin/Tests/release/Tests.dll" "${arguments[@]}"
}

# The compiler's analyzers are the linter, and stop the build of the tests.
format_csharp() {
    with_dotnet dotnet format whitespace --folder --include bindings/csharp/ tests/csharp/ samples/ "$@"
}
