## The table's message: what stands in its way, and moving it

overflow = -# More letters to slap:
notice-missing =
    { $count ->
        [one] I lack the { $names } permission here.
       *[other] I lack the { $names } permissions here.
    }
notice-buttons_only = I can't set out the reactions, so slap with the buttons.
notice-not_in_server = I'm not a member of this server, so play with the buttons. For reactions too, [invite me]({ $url }).
notice-not_in_thread = I'm not in this private thread. Mention me here to add me.
permission-connect = Connect
permission-view_channel = View Channel
permission-send_messages = Send Messages
permission-send_messages_in_threads = Send Messages in Threads
permission-attach_files = Attach Files
permission-read_message_history = Read Message History
permission-add_reactions = Add Reactions
reply-moved-lately = The table was moved a moment ago.
reply-moving = The table is on its way down.
reply-moving-soon = The table comes down when this round ends.
picture-soon = -# Ask again in a minute to see the picture too.

## Who may play

admission-refused = You can't play Monos here. Ask a moderator, or whoever runs this bot, why.
admission-failed = I couldn't check whether you may play. Please try again.
reply-busy = The monkeys are busy with other games. Try again soon!
reply-hosting-too-many = You already host five tables. `/monos stop` one of them first.
reply-host-has-too-many = This rematch would be **{ $name }**'s, who already hosts five tables. `/monos start` begins a game of your own.
