## The table's message: what stands in its way, and moving it

overflow = -# More letters to slap:
notice-missing =
    { $count ->
        [one] I lack the { $names } permission here.
       *[other] I lack the { $names } permissions here.
    }
notice-buttons-only = I can't set out the reactions, so slap with the buttons.
permission-view_channel = View Channel
permission-send_messages = Send Messages
permission-send_messages_in_threads = Send Messages in Threads
permission-attach_files = Attach Files
permission-read_message_history = Read Message History
permission-add_reactions = Add Reactions
reply-moving = The table is on its way down.
reply-moving-soon = The table comes down when this round ends.

## Who may play

admission-refused = You can't play Monos here. Ask this server's moderators why.
admission-failed = I couldn't check whether you may play. Please try again.
reply-busy = The monkeys are busy with other games. Try again soon!
