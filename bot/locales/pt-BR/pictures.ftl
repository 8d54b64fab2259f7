## Words in the picture. Keep them short.

picture-pose = POSE
picture-colour = COR
picture-ready = Atenção!
picture-hidden = Não estava na mesa
picture-pile-top = No topo da pilha
picture-centre = No centro
picture-stolen = Roubada!
picture-protected = Protegida!
picture-missed = Ninguém acertou
picture-void = Rodada anulada
picture-paused = Pausado
picture-over = Fim de jogo
practice-caption =
    { $target ->
        [pile] Não estava na mesa
       *[other] Era a carta { $target }
    }
recap-title = { $name } venceu!
recap-race = Cartas em { $count } rodadas
review-title = { $right } de { $flips } certas · { $score }
review-wrong = { $time } +5
figure-wins = Vitórias
figure-accuracy = Acertos
figure-median = Mediana
figure-fastest = Recorde
figure-best = Melhor desafio diário
figure-streak = Sequência
card-trend =
    { $count ->
        [0] Ainda não há tapas para mostrar
        [1] Mediana de uma partida: ainda sem tendência
       *[other] Mediana de cada uma das últimas { $count } partidas
    }

## The picture's alt text. Programs read the English, so its form is fixed.

alt-grey = Macaco cinza: { $pose }.
alt-next = Próximo a virar: { $name }.
alt-pile = Pilha: { $card }.
alt-holding = { $who }: { $cards }.
alt-none = nenhuma
alt-board = As cartas da mesa, listadas na imagem acima.

## Names

# Words that no player may go by, besides "Centre", "Pile", the cards and the alt text's own.
reserved-names = Ninguém, Monos

## How to play

rules =
    Na sua vez, aperte **Virar**. Aí todo mundo corre para bater na carta com a **pose** do macaco cinza e a **cor** da pilha: aperte o botão dela, ou a reação com a letra. Se ela não estiver na mesa, bata na **pilha** ✋.
    O primeiro tapa certo ganha uma carta. Bata na de outra pessoa para **roubar**, ou na sua para **proteger** e ganhar a carta cinza.
    Você tem um tapa por rodada, e errar custa uma carta.
    Bater antes de poder ver a carta é **queimar a largada**: não custa carta, mas seus tapas só valem 2 s depois da virada.
    -# Vence quem juntar 8 cartas em três, 7 em quatro, 6 em cinco e 5 em seis.
rules-alt = A pose do macaco cinza e a cor da carta do topo da pilha formam a carta procurada. Se ela estiver na mesa, bata nela. Se não, bata na pilha.
lesson-title = Ache o macaco!
lesson-pose = Esta pose
lesson-colour = Esta cor
lesson-wanted = Carta certa
lesson-on_table = Está na mesa?
lesson-slap_card = Bata nela!
lesson-not_on_table = Não está?
lesson-slap_pile = Bata na pilha!
lesson-footer = O primeiro tapa certo ganha uma carta. Errar custa uma.
