using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Byway
{
    /// <summary>The delegates that one C user pointer stands for. They are pooled, so that a call makes no garbage.</summary>
    internal sealed class Callbacks
    {
        static readonly Stack<Callbacks> spare = new Stack<Callbacks>();

        // An exception must not pass through C++, so it waits until the call has returned. A thread of a Jobs pool is
        // in no call, and leaves its own for the next that ends.
        [ThreadStatic] static ExceptionDispatchInfo thrownHere;
        static ExceptionDispatchInfo thrownInPool;

        readonly Delegate[] delegates = new Delegate[3];
        int holders;

        Callbacks()
        {
            User = GCHandle.ToIntPtr(GCHandle.Alloc(this));
        }

        public IntPtr User { get; }

        public static Callbacks Take(Delegate first, Delegate second, Delegate third)
        {
            Callbacks taken;
            lock (spare)
            {
                taken = spare.Count > 0 ? spare.Pop() : new Callbacks();
            }
            taken.holders = 1;
            taken.delegates[0] = first;
            taken.delegates[1] = second;
            taken.delegates[2] = third;
            return taken;
        }

        public void Share() => Interlocked.Increment(ref holders);

        public void Release()
        {
            if (Interlocked.Decrement(ref holders) > 0)
            {
                return;
            }
            Array.Clear(delegates, 0, delegates.Length);
            lock (spare)
            {
                spare.Push(this);
            }
        }

        public static Delegate Of(IntPtr user, int place) => ((Callbacks)GCHandle.FromIntPtr(user).Target).delegates[place];

        public static void Caught(Exception error)
        {
            var captured = ExceptionDispatchInfo.Capture(error);
            if (Call.IsUnderWay)
            {
                thrownHere = thrownHere ?? captured;
            }
            else
            {
                Interlocked.CompareExchange(ref thrownInPool, captured, null);
            }
        }

        public static void Rethrow()
        {
            var thrown = thrownHere ?? (thrownInPool == null ? null : Interlocked.Exchange(ref thrownInPool, null));
            thrownHere = null;
            thrown?.Throw();
        }
    }

    /// <summary>Tells IL2CPP, which knows it by its name, that C calls a method.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type)
        {
            Type = type;
        }

        public Type Type { get; }
    }
}
