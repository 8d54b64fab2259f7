## The table's message: what stands in its way, and moving it

overflow = -# Mais letras para bater:
notice-missing =
    { $count ->
        [one] Aqui me falta a permissão { $names }.
       *[other] Aqui me faltam as permissões { $names }.
    }
notice-buttons_only = Não consigo colocar as reações, então joguem com os botões.
notice-not_in_server = Não sou membro deste servidor, então joguem com os botões. Para ter reações também, [me convidem]({ $url }).
notice-not_in_thread = Não estou neste tópico privado. Me mencionem aqui para me adicionar.
permission-connect = Conectar
permission-view_channel = Ver canal
permission-send_messages = Enviar mensagens
permission-send_messages_in_threads = Enviar mensagens em tópicos
permission-attach_files = Anexar arquivos
permission-read_message_history = Ver histórico de mensagens
permission-add_reactions = Adicionar reações
reply-moved-lately = A mesa foi movida agora há pouco.
reply-moving = A mesa já está descendo.
reply-moving-soon = A mesa desce quando esta rodada acabar.
picture-soon = -# Peça de novo em um minuto para ver a imagem também.

## Who may play

admission-refused = Você não pode jogar Monos aqui. Pergunte o motivo à moderação, ou a quem cuida deste bot.
admission-failed = Não consegui verificar se você pode jogar. Tente de novo.
reply-busy = Os macacos estão ocupados com outras partidas. Tente de novo daqui a pouco!
reply-hosting-too-many = Você já organiza cinco mesas. Antes, encerre uma com `/monos encerrar`.
reply-host-has-too-many = Esta revanche seria de **{ $name }**, que já organiza cinco mesas. Com `/monos jogar` você abre a sua própria partida.
