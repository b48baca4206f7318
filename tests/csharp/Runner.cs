using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

// There is no test framework that runs on both Mono and .NET without NuGet, so this is a small one. Each public static
// method of a class whose name ends in "Tests" is a test. The arguments are the built program and the folder of levels.
static class Runner
{
    public static string Program, Levels;

    static int Main(string[] arguments)
    {
        Program = arguments[0];
        Levels = arguments[1];
        var tests = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            Console.WriteLine($"ok   {test.Name}");
            return true;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"FAIL {test.Name}: {error.InnerException}");
            return false;
        }
    }

    /// <summary>The hash that the program prints for a command.</summary>
    public static ulong HashOf(string command, string file)
    {
        var start = new ProcessStartInfo(Program, $"{command} \"{file}\" --json") { RedirectStandardOutput = true, UseShellExecute = false };
        using (var process = Process.Start(start))
        {
            return Convert.ToUInt64(Regex.Match(process.StandardOutput.ReadToEnd(), "\"hash\": ?\"(\\w+)\"").Groups[1].Value, 16);
        }
    }
}

static class Check
{
    public static void That(bool holds, string what = "the check")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"{what} does not hold");
        }
    }

    public static void Equal<T>(T found, T wanted) => That(Equals(found, wanted), $"{found} = {wanted}");

    public static void Near(double found, double wanted, double tolerance = 1e-9) =>
        That(Math.Abs(found - wanted) <= tolerance, $"{found} near {wanted}");

    public static T Throws<T>(Action action, string words) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            That(error.Message.Contains(words), $"'{error.Message}' has '{words}'");
            return error;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }
}
