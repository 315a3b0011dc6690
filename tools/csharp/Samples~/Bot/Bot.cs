using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Wildkeep;

static class Bot
{
    static void Main(string[] arguments)
    {
        using (var session = new Session(arguments[0]))
        {
            session.MessageReceived += message => Console.WriteLine(message.Text);
            Task game = Play(session);
            while (!game.IsCompleted)
            {
                session.Poll();
                Thread.Sleep(10);
            }
            game.GetAwaiter().GetResult(); // Throws a RequestException if something was refused.
        }
    }

    static async Task Play(Session session)
    {
        await session.GuestAsync();
        Entity apple = session.View.Entities
            .Where(entity => entity.TemplateId == "apple")
            .OrderBy(entity => session.PlaceOf(entity).DistanceTo(session.PlaceOf(session.Self)))
            .FirstOrDefault() ?? throw new InvalidOperationException("No apple is in sight. Try again in a minute.");

        await session.MoveAsync(apple.X, apple.Y);
        while (session.Self.Vx != 0 || session.Self.Vy != 0)
            await session.PingAsync();
        PickupReply taken = await session.PickupAsync(apple.Id);
        Console.WriteLine($"Took {taken.Quantity} {taken.DisplayName}");
        await session.SayAsync("Mine!");
    }
}
