## The table's message: what stands in its way, and moving it

overflow = -# Weitere Buchstaben zum Zuschlagen:
notice-missing =
    { $count ->
        [one] Mir fehlt hier die Berechtigung { $names }.
       *[other] Mir fehlen hier die Berechtigungen { $names }.
    }
notice-buttons_only = Ich kann keine Reaktionen setzen. Spielt also mit den Buttons.
notice-not_in_server = Ich bin kein Mitglied dieses Servers. Spielt also mit den Buttons, oder [ladet mich ein]({ $url }), dann gehen auch Reaktionen.
notice-not_in_thread = Ich bin nicht in diesem privaten Thread. Erwähnt mich hier, um mich hinzuzufügen.
permission-connect = Verbinden
permission-view_channel = Kanal anzeigen
permission-send_messages = Nachrichten senden
permission-send_messages_in_threads = Nachrichten in Threads senden
permission-attach_files = Dateien anhängen
permission-read_message_history = Nachrichtenverlauf anzeigen
permission-add_reactions = Reaktionen hinzufügen
reply-moved-lately = Der Tisch wurde gerade erst verschoben.
reply-moving = Der Tisch kommt gleich nach unten.
reply-moving-soon = Der Tisch kommt nach dieser Runde nach unten.
picture-soon = -# Frag in einer Minute noch mal, dann gibt es auch das Bild.

## Who may play

admission-refused = Du kannst hier kein Monos spielen. Frag die Moderation oder wer diesen Bot betreibt, warum.
admission-failed = Ich konnte nicht prüfen, ob du mitspielen darfst. Versuch es bitte noch mal.
reply-busy = Die Affen sind mit anderen Spielen beschäftigt. Versuch es gleich noch mal!
reply-hosting-too-many = Du bist schon Host an fünf Tischen. Beende erst einen davon mit `/monos beenden`.
reply-host-has-too-many = Host der Revanche wäre **{ $name }**, ist das aber schon an fünf Tischen. Mit `/monos starten` beginnst du dein eigenes Spiel.
