// Written by `tools/dev generate` from include/wildkeep/protocol/. Do not edit.

using System;
using System.Threading.Tasks;

namespace Wildkeep
{
    public sealed partial class Session
    {
        /// <summary>What changed in one tick. Apply leave, then enter, then update.</summary>
        public event Action<Frame> FrameReceived;
        /// <summary>The space that the player is in. Forget all terrain when this comes.</summary>
        public event Action<SpaceMessage> SpaceReceived;
        /// <summary>Chunks that have come into view.</summary>
        public event Action<TerrainMessage> TerrainReceived;
        /// <summary>A door in view has changed.</summary>
        public event Action<DoorMessage> DoorReceived;
        /// <summary>All that a container near by holds now.</summary>
        public event Action<ContainerMessage> ContainerReceived;
        /// <summary>All that one of your private storages holds now, such as <c>lost_and_found</c>.</summary>
        public event Action<StorageMessage> StorageReceived;
        /// <summary>What an NPC or a script says to you, with the <c>choices</c> that <c>choose</c> takes. With no <c>offer</c>, the dialogue is over.</summary>
        public event Action<DialogueMessage> DialogueReceived;
        /// <summary>The <c>quests</c> that have changed. With <c>whole</c>, as on entering, they are all that you are on, and <c>finished</c> names the rest.</summary>
        public event Action<JournalMessage> JournalReceived;
        /// <summary>What a shop <c>sells</c>, which of your stacks it <c>buys</c>, and what you can <c>buy_back</c>. It comes again after each of your deals.</summary>
        public event Action<ShopMessage> ShopReceived;
        /// <summary>The recipes that you know. It also comes when you use a station, and after each craft.</summary>
        public event Action<RecipesMessage> RecipesReceived;
        /// <summary>All that your bank holds. It comes again after each deposit and withdrawal.</summary>
        public event Action<BankMessage> BankReceived;
        /// <summary>All that a bag in your pack holds, when you open it or move something in or out.</summary>
        public event Action<BagMessage> BagReceived;
        /// <summary>Your trade whenever it changes: <c>mine</c>, <c>theirs</c> and the <c>offer</c> that <c>accept</c> names. With no <c>offer</c> you are in none. <c>requests</c> lists who has asked for one.</summary>
        public event Action<TradeMessage> TradeReceived;
        /// <summary>Your chat channels, when they change, and on entering unless they are just <c>world</c> and <c>party</c>, both on.</summary>
        public event Action<ChannelsMessage> ChannelsReceived;
        /// <summary>What a world's script has sent with <c>player:send</c>.</summary>
        public event Action<CustomMessage> CustomReceived;
        /// <summary>Text for the player, to be shown as plain text.</summary>
        public event Action<TextMessage> MessageReceived;

        void Announce(ServerMessage news)
        {
            if (news is Frame) listeners.Raise(FrameReceived, (Frame)news);
            if (news is SpaceMessage) listeners.Raise(SpaceReceived, (SpaceMessage)news);
            if (news is TerrainMessage) listeners.Raise(TerrainReceived, (TerrainMessage)news);
            if (news is DoorMessage) listeners.Raise(DoorReceived, (DoorMessage)news);
            if (news is ContainerMessage) listeners.Raise(ContainerReceived, (ContainerMessage)news);
            if (news is StorageMessage) listeners.Raise(StorageReceived, (StorageMessage)news);
            if (news is DialogueMessage) listeners.Raise(DialogueReceived, (DialogueMessage)news);
            if (news is JournalMessage) listeners.Raise(JournalReceived, (JournalMessage)news);
            if (news is ShopMessage) listeners.Raise(ShopReceived, (ShopMessage)news);
            if (news is RecipesMessage) listeners.Raise(RecipesReceived, (RecipesMessage)news);
            if (news is BankMessage) listeners.Raise(BankReceived, (BankMessage)news);
            if (news is BagMessage) listeners.Raise(BagReceived, (BagMessage)news);
            if (news is TradeMessage) listeners.Raise(TradeReceived, (TradeMessage)news);
            if (news is ChannelsMessage) listeners.Raise(ChannelsReceived, (ChannelsMessage)news);
            if (news is CustomMessage) listeners.Raise(CustomReceived, (CustomMessage)news);
            if (news is TextMessage) listeners.Raise(MessageReceived, (TextMessage)news);
        }

        /// <summary>A blow has landed. <c>source</c> is 0 if nobody dealt it, as with a trap.</summary>
        public event Action<HitEvent> HitReceived;
        /// <summary>A player or an NPC has died.</summary>
        public event Action<DeathEvent> DeathReceived;
        /// <summary>A projectile's course from <c>tick</c> on, in place of any earlier one with its <c>id</c>. <c>gravity</c> pulls down, in metres a second squared. It is gone at <c>ends_at</c>, if no <c>shot_end</c> comes first.</summary>
        public event Action<ShotEvent> ShotReceived;
        /// <summary>A projectile has hit something there.</summary>
        public event Action<ShotEndEvent> ShotEndReceived;
        /// <summary>An ability winds up until the tick <c>lands_at</c>. The caster is free at <c>ends_at</c>, and can use it again at <c>ready_at</c>. A plain attack that lands at once has no such event.</summary>
        public event Action<CastEvent> CastReceived;
        /// <summary>A warning until <c>lands_at</c>, and the effect from then to <c>ends_at</c>. <c>range</c> is its outer radius, and <c>angle</c> the whole opening of a cone or an arc. <c>thickness</c> widens a cone on each side, or is an arc's depth.</summary>
        public event Action<AreaEvent> AreaReceived;
        /// <summary>The cast of <c>source</c> is over, and its areas that have not landed never will.</summary>
        public event Action<InterruptEvent> InterruptReceived;
        /// <summary><c>target</c> cannot act until <c>ends_at</c>.</summary>
        public event Action<StaggerEvent> StaggerReceived;
        /// <summary>An ability, an effect or a script has restored health.</summary>
        public event Action<HealEvent> HealReceived;
        /// <summary>Shields have taken this much of a blow. Its <c>hit</c> has the rest.</summary>
        public event Action<AbsorbEvent> AbsorbReceived;
        /// <summary>The effect <c>id</c> on <c>target</c> has begun or changed, or with 0 <c>stacks</c> has ended.</summary>
        public event Action<EffectEvent> EffectReceived;

        void Announce(FrameEvent news)
        {
            if (news is HitEvent) listeners.Raise(HitReceived, (HitEvent)news);
            if (news is DeathEvent) listeners.Raise(DeathReceived, (DeathEvent)news);
            if (news is ShotEvent) listeners.Raise(ShotReceived, (ShotEvent)news);
            if (news is ShotEndEvent) listeners.Raise(ShotEndReceived, (ShotEndEvent)news);
            if (news is CastEvent) listeners.Raise(CastReceived, (CastEvent)news);
            if (news is AreaEvent) listeners.Raise(AreaReceived, (AreaEvent)news);
            if (news is InterruptEvent) listeners.Raise(InterruptReceived, (InterruptEvent)news);
            if (news is StaggerEvent) listeners.Raise(StaggerReceived, (StaggerEvent)news);
            if (news is HealEvent) listeners.Raise(HealReceived, (HealEvent)news);
            if (news is AbsorbEvent) listeners.Raise(AbsorbReceived, (AbsorbEvent)news);
            if (news is EffectEvent) listeners.Raise(EffectReceived, (EffectEvent)news);
        }

        /// <summary>Makes an account and enters. A name is 1 to 32 ASCII letters, digits, <c>_</c> or <c>-</c>, and its case is ignored. It needs a letter, and cannot be <c>all</c>, <c>console</c>, <c>me</c>, <c>self</c>, <c>server</c>, <c>system</c> or <c>you</c>. A password is 8 to 1024 bytes.</summary>
        public Task<Welcome> RegisterAsync(string name, string password)
        {
            var fields = new JsonObject();
            fields["name"] = name ?? throw new ArgumentNullException("name");
            fields["password"] = password ?? throw new ArgumentNullException("password");
            return Join("register", fields);
        }

        /// <summary>Enters with an account's password.</summary>
        public Task<Welcome> LoginAsync(string name, string password)
        {
            var fields = new JsonObject();
            fields["name"] = name ?? throw new ArgumentNullException("name");
            fields["password"] = password ?? throw new ArgumentNullException("password");
            return Join("login", fields);
        }

        /// <summary>Makes an account called <c>guest-N</c> and enters, if guests are on. Its token is the only way back to it.</summary>
        public Task<Welcome> GuestAsync()
        {
            var fields = new JsonObject();
            return Join("guest", fields);
        }

        /// <summary>Enters with the token of an earlier reply, also after a restart.</summary>
        public Task<Welcome> ResumeAsync(string token)
        {
            var fields = new JsonObject();
            fields["token"] = token ?? throw new ArgumentNullException("token");
            return Join("resume", fields);
        }

        /// <summary>Ends all the account's tokens and gives a new one. The session goes on. A wrong old password is <c>unauthorized</c>, and counts as a failed login.</summary>
        public Task<ChangePasswordReply> ChangePasswordAsync(string oldPassword, string newPassword)
        {
            var fields = new JsonObject();
            fields["old_password"] = oldPassword ?? throw new ArgumentNullException("oldPassword");
            fields["new_password"] = newPassword ?? throw new ArgumentNullException("newPassword");
            return Request("change_password", fields, ChangePasswordReply.FromJson);
        }

        /// <summary>Makes a guest a full account, with a name and a password as for <c>register</c>. The character and the session go on, with a new token.</summary>
        public Task<UpgradeReply> UpgradeAsync(string name, string password)
        {
            var fields = new JsonObject();
            fields["name"] = name ?? throw new ArgumentNullException("name");
            fields["password"] = password ?? throw new ArgumentNullException("password");
            return Request("upgrade", fields, UpgradeReply.FromJson);
        }

        /// <summary>Asks for the current tick. It works before entering too.</summary>
        public Task<PingReply> PingAsync()
        {
            var fields = new JsonObject();
            return Request("ping", fields, PingReply.FromJson);
        }

        /// <summary>Lists the stacks in your pack.</summary>
        public Task<InventoryReply> InventoryAsync()
        {
            var fields = new JsonObject();
            return Request("inventory", fields, InventoryReply.FromJson);
        }

        /// <summary>Runs a typed command of up to 1000 bytes. The reply has its output, for some commands also as styled text.</summary>
        public Task<CommandReply> CommandAsync(string text)
        {
            var fields = new JsonObject();
            fields["text"] = text ?? throw new ArgumentNullException("text");
            return Request("command", fields, CommandReply.FromJson);
        }

        /// <summary>Walks there by the best path, taking stairs and opening unlocked doors, or fails with <c>unreachable</c>. A long search goes on after the reply; if it then fails, a <c>message</c> says so.</summary>
        public Task MoveAsync(double x, double y, int? level = null)
        {
            var fields = new JsonObject();
            fields["x"] = x;
            fields["y"] = y;
            if (level != null) fields["level"] = level.Value;
            return Request("move", fields, json => true);
        }

        /// <summary>Walks that way until told otherwise, sliding along walls. Only the direction counts, and 0, 0 stops. With a <c>tick</c>, it waits for that tick, for at most half a second.</summary>
        public Task SteerAsync(double dx, double dy, long? tick = null)
        {
            var fields = new JsonObject();
            fields["dx"] = dx;
            fields["dy"] = dy;
            if (tick != null) fields["tick"] = tick.Value;
            return Request("steer", fields, json => true);
        }

        /// <summary>Stops walking and attacking.</summary>
        public Task StopAsync()
        {
            var fields = new JsonObject();
            return Request("stop", fields, json => true);
        }

        /// <summary>Goes into the building whose doorway is within reach.</summary>
        public Task EnterAsync()
        {
            var fields = new JsonObject();
            return Request("enter", fields, json => true);
        }

        /// <summary>Leaves an interior whose entrance is within reach.</summary>
        public Task ExitAsync()
        {
            var fields = new JsonObject();
            return Request("exit", fields, json => true);
        }

        /// <summary>Takes the named exit within reach.</summary>
        public Task GoAsync(string name)
        {
            var fields = new JsonObject();
            fields["name"] = name ?? throw new ArgumentNullException("name");
            return Request("go", fields, json => true);
        }

        /// <summary>Takes the stairs within reach.</summary>
        public Task ClimbAsync(ClimbDirection? direction = null)
        {
            var fields = new JsonObject();
            if (direction != null) fields["direction"] = Choices.Name(WireNames.ClimbDirection, (int)direction.Value, "direction");
            return Request("climb", fields, json => true);
        }

        /// <summary>Works the door with that id, or the nearest, within reach. Locking and unlocking need its key in the pack, and <c>open</c> uses the key if it must.</summary>
        public Task DoorAsync(DoorAction action, string door = null)
        {
            var fields = new JsonObject();
            fields["action"] = Choices.Name(WireNames.DoorAction, (int)action, "action");
            if (door != null) fields["door"] = door;
            return Request("door", fields, json => true);
        }

        /// <summary>Takes that drop, or the nearest, within reach.</summary>
        public Task<PickupReply> PickupAsync(EntityId? target = null)
        {
            var fields = new JsonObject();
            if (target != null) fields["target"] = target.Value;
            return Request("pickup", fields, PickupReply.FromJson);
        }

        /// <summary>Puts a stack from the pack, or part of one, on the ground just in front of you. The reply has the new drop's id.</summary>
        public Task<DropReply> DropAsync(ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("drop", fields, DropReply.FromJson);
        }

        /// <summary>Wears a stack of the pack, in place of whatever is in its slot. It stays in the pack.</summary>
        public Task EquipAsync(ItemId item)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            return Request("equip", fields, json => true);
        }

        /// <summary>Takes off a stack that is worn.</summary>
        public Task UnequipAsync(ItemId item)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            return Request("unequip", fields, json => true);
        }

        /// <summary>Runs the item's script, or eats it for its effect. The reply's text may be empty. An item with no use is <c>forbidden</c>.</summary>
        public Task<UseReply> UseAsync(ItemId item)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            return Request("use", fields, UseReply.FromJson);
        }

        /// <summary>Hands a stack, or part of one, to a player within reach. Fails with <c>pack_full</c> if that would fill more than half the pack of someone outside your party, and with <c>forbidden</c> if they ignore you.</summary>
        public Task GiveAsync(EntityId target, ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["target"] = target;
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("give", fields, json => true);
        }

        /// <summary>Opens that container, or the nearest, within two cells, using its key if it is locked.</summary>
        public Task<OpenReply> OpenAsync(EntityId? target = null)
        {
            var fields = new JsonObject();
            if (target != null) fields["target"] = target.Value;
            return Request("open", fields, OpenReply.FromJson);
        }

        /// <summary>Moves a stack, or part of one, from that container to the pack.</summary>
        public Task<TakeReply> TakeAsync(EntityId target, ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["target"] = target;
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("take", fields, TakeReply.FromJson);
        }

        /// <summary>Moves a stack, or part of one, from the pack into that container. Fails with <c>pack_full</c> if there is no room in it.</summary>
        public Task PutAsync(EntityId target, ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["target"] = target;
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("put", fields, json => true);
        }

        /// <summary>Takes that stack from your lost and found, or every stack, as far as the pack has room. Fails with <c>pack_full</c> if nothing fits.</summary>
        public Task ReclaimAsync(ItemId? item = null)
        {
            var fields = new JsonObject();
            if (item != null) fields["item"] = item.Value;
            return Request("reclaim", fields, json => true);
        }

        /// <summary>Starts on that resource node, or the nearest, within reach. The reply says how long that will take, and a <c>message</c> tells the yield. Walking or <c>stop</c> ends it.</summary>
        public Task<HarvestReply> HarvestAsync(EntityId? target = null)
        {
            var fields = new JsonObject();
            if (target != null) fields["target"] = target.Value;
            return Request("harvest", fields, HarvestReply.FromJson);
        }

        /// <summary>Starts fighting someone within reach. You use the plain attack whenever it is ready and they are in reach, until they die or are 8 m away.</summary>
        public Task AttackAsync(EntityId target)
        {
            var fields = new JsonObject();
            fields["target"] = target;
            return Request("attack", fields, json => true);
        }

        /// <summary>Uses one of your <c>abilities</c> on a target, or at the point <c>x</c>, <c>y</c>. With neither, it goes at whoever you are fighting, or else straight ahead. While it cools down, or you are busy or staggered, it is <c>rate_limited</c>. It is <c>forbidden</c> if you cannot pay its <c>cost</c>, or are stunned or silenced.</summary>
        public Task CastAsync(string ability, EntityId? target = null, double? x = null, double? y = null)
        {
            var fields = new JsonObject();
            fields["ability"] = ability ?? throw new ArgumentNullException("ability");
            if (target != null) fields["target"] = target.Value;
            if (x != null) fields["x"] = x.Value;
            if (y != null) fields["y"] = y.Value;
            return Request("cast", fields, json => true);
        }

        /// <summary>Hires an NPC within reach as a worker, for its <c>hire_cost</c>.</summary>
        public Task HireAsync(EntityId target)
        {
            var fields = new JsonObject();
            fields["target"] = target;
            return Request("hire", fields, json => true);
        }

        /// <summary>Sends that worker away, or all of yours.</summary>
        public Task DismissAsync(EntityId? target = null)
        {
            var fields = new JsonObject();
            if (target != null) fields["target"] = target.Value;
            return Request("dismiss", fields, json => true);
        }

        /// <summary>Changes your party. <c>target</c> or <c>name</c> says whom to invite or kick, or whose invitation to answer. With neither, <c>join</c> and <c>decline</c> answer the newest.</summary>
        public Task PartyAsync(PartyAction action, EntityId? target = null, string name = null)
        {
            var fields = new JsonObject();
            fields["action"] = Choices.Name(WireNames.PartyAction, (int)action, "action");
            if (target != null) fields["target"] = target.Value;
            if (name != null) fields["name"] = name;
            return Request("party", fields, json => true);
        }

        /// <summary>Says up to 500 bytes to everyone within 32 m.</summary>
        public Task SayAsync(string text)
        {
            var fields = new JsonObject();
            fields["text"] = text ?? throw new ArgumentNullException("text");
            return Request("say", fields, json => true);
        }

        /// <summary>Uses that object, or the nearest, within reach. The reply's text may be empty.</summary>
        public Task<InteractReply> InteractAsync(string @object = null)
        {
            var fields = new JsonObject();
            if (@object != null) fields["object"] = @object;
            return Request("interact", fields, InteractReply.FromJson);
        }

        /// <summary>Runs one of the <c>calls</c> of the world's scripts, with any JSON as <c>data</c>. The reply has what that returns.</summary>
        public Task<CallReply> CallAsync(string name, JsonValue data = null)
        {
            var fields = new JsonObject();
            fields["name"] = name ?? throw new ArgumentNullException("name");
            if (data != null) fields["data"] = data;
            return Request("call", fields, CallReply.FromJson);
        }

        /// <summary>Talks to that NPC, or the nearest that <c>talks</c>, within 8 m and in sight. A <c>dialogue</c>, <c>shop</c> or <c>bank</c> message shows what it offers.</summary>
        public Task TalkAsync(EntityId? target = null)
        {
            var fields = new JsonObject();
            if (target != null) fields["target"] = target.Value;
            return Request("talk", fields, json => true);
        }

        /// <summary>Takes a choice of the last <c>dialogue</c> message, counting from 1. Each <c>offer</c> is answered once; after that it is <c>not_found</c>.</summary>
        public Task ChooseAsync(int choice, long offer)
        {
            var fields = new JsonObject();
            fields["choice"] = choice;
            fields["offer"] = offer;
            return Request("choose", fields, json => true);
        }

        /// <summary>Ends the dialogue.</summary>
        public Task GoodbyeAsync()
        {
            var fields = new JsonObject();
            return Request("goodbye", fields, json => true);
        }

        /// <summary>Gives up a quest, and forgets its progress.</summary>
        public Task AbandonAsync(string quest)
        {
            var fields = new JsonObject();
            fields["quest"] = quest ?? throw new ArgumentNullException("quest");
            return Request("abandon", fields, json => true);
        }

        /// <summary>Asks that shopkeeper, or the nearest, for a <c>shop</c> message.</summary>
        public Task WaresAsync(EntityId? target = null)
        {
            var fields = new JsonObject();
            if (target != null) fields["target"] = target.Value;
            return Request("wares", fields, json => true);
        }

        /// <summary>Buys from that shopkeeper, or the nearest. With the <c>price</c> for one that you were shown, it is <c>forbidden</c> if that has risen.</summary>
        public Task BuyAsync(string templateId, int? quantity = null, EntityId? target = null, int? price = null)
        {
            var fields = new JsonObject();
            fields["template_id"] = templateId ?? throw new ArgumentNullException("templateId");
            if (quantity != null) fields["quantity"] = quantity.Value;
            if (target != null) fields["target"] = target.Value;
            if (price != null) fields["price"] = price.Value;
            return Request("buy", fields, json => true);
        }

        /// <summary>Sells a stack, or part of one, to that shopkeeper or the nearest.</summary>
        public Task SellAsync(ItemId item, int? quantity = null, EntityId? target = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            if (target != null) fields["target"] = target.Value;
            return Request("sell", fields, json => true);
        }

        /// <summary>Undoes one of your last sales at that shop, for what you were paid.</summary>
        public Task BuyBackAsync(ItemId item, EntityId? target = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            if (target != null) fields["target"] = target.Value;
            return Request("buy_back", fields, json => true);
        }

        /// <summary>Asks for a <c>recipes</c> message.</summary>
        public Task RecipesAsync()
        {
            var fields = new JsonObject();
            return Request("recipes", fields, json => true);
        }

        /// <summary>Follows a recipe once, or that many times. It is <c>too_far</c> unless its station, if it has one, is within 4 m.</summary>
        public Task CraftAsync(string recipe, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["recipe"] = recipe ?? throw new ArgumentNullException("recipe");
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("craft", fields, json => true);
        }

        /// <summary>Asks a banker within 8 m for a <c>bank</c> message.</summary>
        public Task BankAsync()
        {
            var fields = new JsonObject();
            return Request("bank", fields, json => true);
        }

        /// <summary>Moves a stack, or part of one, from the pack to your bank.</summary>
        public Task DepositAsync(ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("deposit", fields, json => true);
        }

        /// <summary>Moves a stack, or part of one, from your bank to the pack.</summary>
        public Task WithdrawAsync(ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("withdraw", fields, json => true);
        }

        /// <summary>Opens a container in your pack, using its key if it is locked. A <c>bag</c> message lists what it holds.</summary>
        public Task OpenBagAsync(ItemId bag)
        {
            var fields = new JsonObject();
            fields["bag"] = bag;
            return Request("open_bag", fields, json => true);
        }

        /// <summary>Moves a stack, or part of one, from the pack into a bag in it.</summary>
        public Task StowAsync(ItemId item, ItemId bag, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            fields["bag"] = bag;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("stow", fields, json => true);
        }

        /// <summary>Moves a stack, or part of one, from one of your bags to the pack.</summary>
        public Task UnstowAsync(ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("unstow", fields, json => true);
        }

        /// <summary>Asks a player within 8 m to trade. The trade begins once each has asked the other.</summary>
        public Task TradeAsync(EntityId target)
        {
            var fields = new JsonObject();
            fields["target"] = target;
            return Request("trade", fields, json => true);
        }

        /// <summary>Sets how many of a stack you offer: all of it by default, and with 0 none. That withdraws both acceptances.</summary>
        public Task OfferAsync(ItemId item, int? quantity = null)
        {
            var fields = new JsonObject();
            fields["item"] = item;
            if (quantity != null) fields["quantity"] = quantity.Value;
            return Request("offer", fields, json => true);
        }

        /// <summary>Accepts the trade as the <c>trade</c> message with that <c>offer</c> showed it, or is <c>forbidden</c> if it has changed. Once both have, the items move.</summary>
        public Task AcceptAsync(long offer)
        {
            var fields = new JsonObject();
            fields["offer"] = offer;
            return Request("accept", fields, json => true);
        }

        /// <summary>Ends your trade, or else declines those who have asked for one.</summary>
        public Task CancelAsync()
        {
            var fields = new JsonObject();
            return Request("cancel", fields, json => true);
        }

        /// <summary>Shows those within 32 m what you do, as in <c>waves</c>.</summary>
        public Task EmoteAsync(string text)
        {
            var fields = new JsonObject();
            fields["text"] = text ?? throw new ArgumentNullException("text");
            return Request("emote", fields, json => true);
        }

        /// <summary>Speaks to one player anywhere in the world. It is <c>not_found</c> if they are away, and <c>forbidden</c> if they ignore you.</summary>
        public Task TellAsync(string name, string text)
        {
            var fields = new JsonObject();
            fields["name"] = name ?? throw new ArgumentNullException("name");
            fields["text"] = text ?? throw new ArgumentNullException("text");
            return Request("tell", fields, json => true);
        }

        /// <summary>Tells whoever last told you something.</summary>
        public Task ReplyAsync(string text)
        {
            var fields = new JsonObject();
            fields["text"] = text ?? throw new ArgumentNullException("text");
            return Request("reply", fields, json => true);
        }

        /// <summary>Speaks on <c>world</c>, <c>party</c> or another of your <c>channels</c>. A channel that is too busy is <c>rate_limited</c>.</summary>
        public Task ChatAsync(string channel, string text)
        {
            var fields = new JsonObject();
            fields["channel"] = channel ?? throw new ArgumentNullException("channel");
            fields["text"] = text ?? throw new ArgumentNullException("text");
            return Request("chat", fields, json => true);
        }

        /// <summary>Turns one of your channels on or off.</summary>
        public Task ListenAsync(string channel, bool on)
        {
            var fields = new JsonObject();
            fields["channel"] = channel ?? throw new ArgumentNullException("channel");
            fields["on"] = on;
            return Request("listen", fields, json => true);
        }

        /// <summary>Keeps near a player or an NPC that you see, also through doors and exits, until you do something else that moves you.</summary>
        public Task FollowAsync(EntityId target)
        {
            var fields = new JsonObject();
            fields["target"] = target;
            return Request("follow", fields, json => true);
        }

        /// <summary>Stops fighting, and runs away from the enemy.</summary>
        public Task FleeAsync()
        {
            var fields = new JsonObject();
            return Request("flee", fields, json => true);
        }

        /// <summary>Takes you to the world's start. It is <c>forbidden</c> in a fight.</summary>
        public Task RecallAsync()
        {
            var fields = new JsonObject();
            return Request("recall", fields, json => true);
        }
    }
}
