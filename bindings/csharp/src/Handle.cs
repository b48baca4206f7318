using System;
using System.Runtime.InteropServices;

namespace Byway
{
    /// <summary>
    /// An object of the native library. Dispose of it when it is done with; otherwise its finalizer does. It is never
    /// freed during a call that uses it.
    /// </summary>
    public abstract class Handle : SafeHandle
    {
        /// <summary>Those of a search that can be resumed.</summary>
        internal Callbacks Kept;
        Callbacks[] steps = Array.Empty<Callbacks>();

        internal Handle(IntPtr address) : base(IntPtr.Zero, true)
        {
            SetHandle(address);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void KeepStep(Callbacks step)
        {
            if (Array.IndexOf(steps, step) < 0)
            {
                step.Share();
                Array.Resize(ref steps, steps.Length + 1);
                steps[steps.Length - 1] = step;
            }
        }

        internal void KeepStepsOf(Handle other)
        {
            foreach (var step in other.steps)
            {
                KeepStep(step);
            }
        }

        protected override bool ReleaseHandle()
        {
            Kept?.Release();
            Kept = null;
            foreach (var step in steps)
            {
                step.Release();
            }
            return true;
        }
    }

    /// <summary>Why the library refused a call. A path that was not found is no error.</summary>
    public sealed class BywayException : Exception
    {
        internal BywayException(ErrorCode code, string message) : base(message)
        {
            Code = code;
        }

        public ErrorCode Code { get; }
    }

    internal static unsafe partial class Native
    {
        const string Library = "byway_c";
        const string ImportLibrary = "byway_import_c";
    }
}
