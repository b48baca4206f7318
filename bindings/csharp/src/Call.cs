using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Byway
{
    /// <summary>
    /// What one call of the C API borrows: native memory for its arguments, its handles and its callbacks. A callback
    /// may start another call inside it.
    /// </summary>
    internal unsafe struct Call : IDisposable
    {
        sealed class Stacks
        {
            public const int Size = 1 << 16;

            public readonly byte* Memory = (byte*)Marshal.AllocHGlobal(Size);
            public readonly List<IntPtr> Spilled = new List<IntPtr>();
            public readonly List<Handle> Handles = new List<Handle>();
            public readonly List<Callbacks> Callbacks = new List<Callbacks>();
            public int Used;
            public int Depth;

            ~Stacks()
            {
                Marshal.FreeHGlobal((IntPtr)Memory);
            }
        }

        const int NoAnswer = -1;

        [ThreadStatic] static Stacks ofThread;

        Stacks stacks;
        // The heights of the stacks when it began.
        int used, spilled, handles, callbacks;

        public static bool IsUnderWay => ofThread != null && ofThread.Depth > 0;

        public static Call Begin()
        {
            var own = ofThread ?? (ofThread = new Stacks());
            ++own.Depth;
            return new Call
            {
                stacks = own,
                used = own.Used,
                spilled = own.Spilled.Count,
                handles = own.Handles.Count,
                callbacks = own.Callbacks.Count,
            };
        }

        public void Dispose()
        {
            --stacks.Depth;
            stacks.Used = used;
            while (stacks.Spilled.Count > spilled)
            {
                Marshal.FreeHGlobal(Pop(stacks.Spilled));
            }
            while (stacks.Handles.Count > handles)
            {
                Pop(stacks.Handles).DangerousRelease();
            }
            while (stacks.Callbacks.Count > callbacks)
            {
                Pop(stacks.Callbacks).Release();
            }
        }

        /// <summary>Returns whether there is an answer.</summary>
        public static bool Check(int status)
        {
            Callbacks.Rethrow();
            if (status > 0)
            {
                throw new BywayException((ErrorCode)status, Read(Native.byway_error_message()));
            }
            return status != NoAnswer;
        }

        public static void CheckLength(int length, int wanted, string name)
        {
            if (length < wanted)
            {
                throw new ArgumentException($"It has {length} items, but needs {wanted}.", name);
            }
        }

        public static int CheckIndex(int index, int length) =>
            index >= 0 && index < length ? index : throw new ArgumentOutOfRangeException(nameof(index));

        public static string Read(IntPtr text)
        {
            var bytes = (byte*)text;
            int length = 0;
            while (bytes != null && bytes[length] != 0)
            {
                ++length;
            }
            return length == 0 ? "" : Encoding.UTF8.GetString(bytes, length);
        }

        public void* Room(int count, int size)
        {
            long bytes = ((long)count * size + 7) & ~7L;
            if (bytes > Stacks.Size - stacks.Used)
            {
                var address = Marshal.AllocHGlobal((IntPtr)bytes);
                stacks.Spilled.Add(address);
                return (void*)address;
            }
            stacks.Used += (int)bytes;
            return stacks.Memory + stacks.Used - bytes;
        }

        /// <summary>Null stays null, for the library to name.</summary>
        public IntPtr Text(string text)
        {
            if (text == null)
            {
                return IntPtr.Zero;
            }
            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException("A name must not hold a null character.");
            }
            int length = Encoding.UTF8.GetByteCount(text);
            var bytes = (byte*)Room(length + 1, 1);
            bytes[Encoding.UTF8.GetBytes(text.AsSpan(), new Span<byte>(bytes, length))] = 0;
            return (IntPtr)bytes;
        }

        public IntPtr Use(Handle handle, string name) => UseIfGiven(handle ?? throw new ArgumentNullException(name));

        public IntPtr UseIfGiven(Handle handle)
        {
            if (handle == null)
            {
                return IntPtr.Zero;
            }
            if (handle.IsClosed)
            {
                throw new ObjectDisposedException(handle.GetType().Name);
            }
            bool isHeld = false;
            handle.DangerousAddRef(ref isHeld);
            stacks.Handles.Add(handle);
            return handle.DangerousGetHandle();
        }

        /// <summary>The user pointer for a struct's callbacks.</summary>
        public IntPtr Hold(Delegate first, Delegate second, Delegate third)
        {
            if (first == null && second == null && third == null)
            {
                return IntPtr.Zero;
            }
            var held = Callbacks.Take(first, second, third);
            stacks.Callbacks.Add(held);
            return held.User;
        }

        /// <summary>A search may be resumed, so its callbacks stay until its object starts another, or goes.</summary>
        public void KeepCallbacks(Handle owner)
        {
            owner.Kept?.Release();
            owner.Kept = stacks.Callbacks.Count > callbacks ? Pop(stacks.Callbacks) : null;
        }

        /// <summary>The owner keeps the step functions of this call, and those of the handles that it has used.</summary>
        public T ShareSteps<T>(T owner) where T : Handle
        {
            for (int i = callbacks; i < stacks.Callbacks.Count; ++i)
            {
                owner.KeepStep(stacks.Callbacks[i]);
            }
            for (int i = handles; i < stacks.Handles.Count; ++i)
            {
                owner.KeepStepsOf(stacks.Handles[i]);
            }
            return owner;
        }

        static T Pop<T>(List<T> list)
        {
            var last = list[list.Count - 1];
            list.RemoveAt(list.Count - 1);
            return last;
        }
    }
}
