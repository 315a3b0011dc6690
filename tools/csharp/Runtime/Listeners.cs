using System;
using System.Runtime.ExceptionServices;

namespace Wildkeep
{
    /// <summary>
    /// Calls the game's handlers. One that throws must not leave a message half applied, so its fault is kept.
    /// </summary>
    internal sealed class Listeners
    {
        ExceptionDispatchInfo firstFault;

        internal void Raise<T>(Action<T> handlers, T argument)
        {
            try
            {
                handlers?.Invoke(argument);
            }
            catch (Exception fault)
            {
                firstFault = firstFault ?? ExceptionDispatchInfo.Capture(fault);
            }
        }

        internal void ThrowFirstFault()
        {
            ExceptionDispatchInfo fault = firstFault;
            firstFault = null;
            fault?.Throw();
        }
    }
}
