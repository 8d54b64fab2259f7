## Words in the picture. Keep them short.

picture-pose = POSE
picture-colour = COULEUR
picture-ready = Attention !
picture-hidden = Pas sur la table
picture-pile-top = Sur la pioche
picture-centre = Au centre
picture-stolen = Volée !
picture-protected = Protégée !
picture-missed = Personne n’a trouvé
picture-void = Manche annulée
picture-paused = En pause
picture-over = Partie terminée
practice-caption =
    { $target ->
        [pile] Pas sur la table
       *[other] C’était la carte { $target }
    }
recap-title = { $name } gagne !
recap-race = Cartes en { $count } manches
review-title = { $right } sur { $flips } · { $score }
review-wrong = { $time } +5
figure-wins = Victoires
figure-accuracy = Précision
figure-median = Médiane
figure-fastest = Record
figure-best = Meilleur défi du jour
figure-streak = Série
card-trend =
    { $count ->
        [0] Pas encore de tape à afficher
        [1] Médiane d’une partie : pas encore de tendance
       *[other] Médiane de chacune des { $count } dernières parties
    }

## The picture's alt text. Programs read the English, so its form is fixed.

alt-grey = Singe gris : { $pose }.
alt-next = Va retourner : { $name }.
alt-pile = Pioche : { $card }.
alt-holding = { $who } : { $cards }.
alt-none = aucune
alt-board = Les cartes de la table, listées avec l’image du dessus.

## Names

# Words that no player may go by, besides "Centre", "Pile", the cards and the alt text's own.
reserved-names = Personne, Monos

## How to play

rules =
    À ton tour, appuie sur **Retourner**. Tout le monde se précipite alors sur la carte qui a la **pose** du singe gris et la **couleur** de la pioche : appuie sur son bouton, ou sur la réaction de sa lettre. Si elle n’est pas sur la table, tape la **pioche** ✋.
    La première bonne tape gagne une carte. Tape celle de quelqu’un pour la **voler**, ou la tienne pour la **protéger** et gagner la carte grise.
    Tu as une tape par manche, et une erreur te coûte une carte.
    Taper avant d’avoir pu voir la carte est un **faux départ** : tu ne perds pas de carte, mais tes tapes sont ignorées pendant les 2 premières secondes.
    -# Il faut 8 cartes à trois, 7 à quatre, 6 à cinq et 5 à six.
rules-alt = La pose du singe gris et la couleur de la carte du dessus de la pioche donnent la carte cherchée. Si elle est sur la table, tape-la. Sinon, tape la pioche.
lesson-title = Trouve le singe !
lesson-pose = Cette pose
lesson-colour = Cette couleur
lesson-wanted = Carte cherchée
lesson-on_table = Sur la table ?
lesson-slap_card = Tape-la !
lesson-not_on_table = Pas là ?
lesson-slap_pile = Tape la pioche !
lesson-footer = La première bonne tape gagne une carte. Une erreur en coûte une.
