## The table's message: what stands in its way, and moving it

overflow = -# D’autres lettres à taper :
notice-missing =
    { $count ->
        [one] Il me manque ici la permission { $names }.
       *[other] Il me manque ici les permissions { $names }.
    }
notice-buttons_only = Je ne peux pas poser les réactions : jouez avec les boutons.
notice-not_in_server = Je ne suis pas membre de ce serveur : jouez avec les boutons. Pour avoir aussi les réactions, [invitez-moi]({ $url }).
notice-not_in_thread = Je ne suis pas dans ce fil privé. Mentionnez-moi ici pour m’ajouter.
permission-connect = Se connecter
permission-view_channel = Voir le salon
permission-send_messages = Envoyer des messages
permission-send_messages_in_threads = Envoyer des messages dans les fils
permission-attach_files = Joindre des fichiers
permission-read_message_history = Voir les anciens messages
permission-add_reactions = Ajouter des réactions
reply-moved-lately = La table vient d’être déplacée.
reply-moving = La table arrive en bas.
reply-moving-soon = La table descendra à la fin de cette manche.
picture-soon = -# Redemande dans une minute pour voir aussi l’image.

## Who may play

admission-refused = Tu ne peux pas jouer à Monos ici. Demande pourquoi à la modération, ou à qui gère ce bot.
admission-failed = Je n’ai pas pu vérifier si tu peux jouer. Réessaie.
reply-busy = Les singes sont pris par d’autres parties. Réessaie bientôt !
reply-hosting-too-many = Tu es déjà l’hôte de cinq tables. Arrêtes-en une d’abord avec `/monos arrêter`.
reply-host-has-too-many = Cette revanche reviendrait à **{ $name }**, déjà hôte de cinq tables. `/monos jouer` lance ta propre partie.
