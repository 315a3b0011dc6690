[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Wildkeep.Tests")]
