# The words for the mistakes in the two built-in games.

## Binairo

column-and-row = sarake { $column }, rivi { $row }
row = rivi { $number }
column = sarake { $number }
zeros = nollaa
ones = ykköstä
nothing = tyhjää
symbol-at = { $symbol } ruutuun ({ $place })
wrong-cell =
    ruudussa ({ $place }) on { $shown }, vaikka siinä pitäisi olla { $due }
wrong-board-size =
    Lauta on väärän kokoinen: rivejä ja sarakkeita on { $side }, vaikka niitä
    pitäisi olla { $due }.
wins-too-early = Ohjelma tulosti `You won!`, vaikka tyhjänä oli vielä { cells }.
misses-win =
    Ohjelma pyysi uutta siirtoa, vaikka lauta on täynnä ja peli on voitettu.
quits-unasked =
    Ohjelma lopetti syötteellä { QUOTE($line) }; vain siirto `q` lopettaa pelin.
forbids-repeated-lines =
    { $fault } Syynä näyttää olevan, että { $one } ja { $other } ovat
    samanlaiset, mutta tämän kurssin pelissä se on sallittua.
wrong-message =
    Ohjelma vastasi syötteeseen { QUOTE($line) } tekstillä `{ $said }`, mutta
    { $why }, joten oikea vastaus on `{ $due }`.
bad-coordinate = koordinaatti ei ole luku väliltä 1–6
bad-symbol = koordinaattien perässä ei ole täsmälleen 0 tai 1
accepts-malformed = Ohjelma hyväksyi syötteen { QUOTE($line) }, vaikka { $why }.
column-comes-first =
    Rivi ja sarake ovat vaihtaneet paikkaa: `{ $typed }` meni ruutuun
    ({ $place }). Ensimmäinen luku on sarake.
move-that = { $why }
accepts-illegal = Ohjelma hyväksyi merkin { $play }, vaikka { $why }.
already-filled = ruutu on jo täytetty
makes-three = { $line } saa näin kolme vierekkäistä { $symbols }
makes-four = { $line } saa näin neljä { $symbols }, yhden liikaa
cell-is-on-board = ruutu on laudalla
symbol-is-valid = merkki on kelvollinen
move-is-legal =
    siirto on sallittu: sen jälkeen { $row } sisältää { $in_row }/{ $most } ja
    { $column } sisältää { $in_column }/{ $most } { $symbols }, eikä kolmea ole
    vierekkäin
need-not-be-solvable =
    { $why }. Laudan ei tarvitse olla siirron jälkeen ratkaistavissa
refuses-move =
    Ohjelma hylkäsi merkin { $play } tekstillä `{ $said }`, vaikka { $why }.
wrong-cell-after-move = Siirron `{ $typed }` jälkeen { $difference }.
ignores-quit = Ohjelma jatkoi peliä syötteen `q` jälkeen.
seed-is-bad = se on huonojen siemenlukujen listalla
wrong-length = siinä on { characters } eikä { $due }
stray-character = { QUOTE($stray) } ei ole 0, 1 eikä välilyönti
accepts-wrong-choice =
    Ohjelma hyväksyi valikossa syötteen { QUOTE($line) }. Kysymys on
    toistettava, ellei vastaus ole täsmälleen R, r, I tai i.
refuses-choice =
    Ohjelma ei siirtynyt kysymykseen `{ $prompt }`, kun valikkoon vastattiin
    { QUOTE($line) }.
skips-menu = Ohjelma ei palannut valikkoon tekstin `{ $said }` jälkeen.
accepts-bad-start =
    Ohjelma aloitti pelin syötteestä { QUOTE($line) }, vaikka { $why }.
refuses-good-seed =
    Ohjelma hylkäsi siemenluvun { $seed }, joka ei ole huonojen siemenlukujen
    listalla.
refuses-good-input =
    Ohjelma hylkäsi kelvollisen syöterivin. Siinä on { $length } merkkiä, ja
    ensimmäinen ja viimeinen saavat olla mitä tahansa.
board-transposed =
    Alkutilanteen rivit ja sarakkeet ovat vaihtaneet paikkaa. Ruudut täytetään
    ja tulostetaan rivi kerrallaan.
wrong-random-board =
    Ohjelma arpoi siemenluvulla { $seed } väärän laudan: { $difference }. Arvo
    yksi luku jokaiselle ruudulle rivi kerrallaan, ja käytä tyyppejä
    `default_random_engine` ja `uniform_int_distribution(0, 7)`.
wrong-input-board = Lauta ei ole se, joka syötettiin: { $difference }.
after-refused-move =
    { $fault } Näin käy vain hylätyn siirron { QUOTE($line) } jälkeen, vaikka
    siitä ei saisi jäädä jälkeä.
after-rejected-start =
    { $fault } Näin käy vain hylätyn aloituksen { QUOTE($line) } jälkeen, vaikka
    siitä ei saisi jäädä jälkeä.
llvm-boards =
    Arvotut laudat ovat LLVM:n libc++-kirjaston mukaiset; se on macOS:n oletus.
    g++:lla käännettynä sama koodi arpoo kurssin laudat.
empty-choice-skipped =
    Tyhjä rivi ohitetaan valikossa. Kurssin ohjelma kysyy uudelleen.

## Gomoku

row-and-column = rivi { $row }, sarake { $column }
horizontal = vaakasuora
vertical = pystysuora
diagonal = vinottainen
five =
    pelaajan { $player } { $way } viiden suora ruudusta ({ $from }) ruutuun
    ({ $to })
accepts-wrong-side =
    Ohjelma hyväksyi sivun pituudeksi { QUOTE($line) }; sallitut ovat 5–9.
refuses-good-side =
    Ohjelma hylkäsi sivun pituuden { QUOTE($line) }; sallitut ovat 5–9.
wrong-start-board =
    Uusi lauta ({ $height } riviä ja { $width } saraketta) on väärin:
    { $difference }.
accepts-outside =
    Ohjelma hyväksyi siirron { QUOTE($line) }, joka on laudan ({ $height } riviä
    ja { $width } saraketta) ulkopuolella.
accepts-occupied = Ohjelma hyväksyi siirron varattuun ruutuun ({ $place }).
refuses-free-cell =
    Ohjelma hylkäsi siirron ruutuun ({ $place }), vaikka ruutu on laudalla ja
    tyhjä.
row-comes-first =
    Rivi ja sarake ovat vaihtaneet paikkaa: siirto ruutuun ({ $place }) meni
    ruutuun ({ $went }). Ensimmäinen luku on rivi.
wrong-board-after-move =
    Kun siirto tehtiin ruutuun ({ $place }), { $difference }.
wrong-row-count = laudassa on { rows }
wrong-row-length = rivillä { $row } on { cells }
wrong-stone =
    ruudussa ({ $place }) on { QUOTE($shown) }, vaikka siinä pitäisi olla
    `{ $due }`
misses-draw =
    Ohjelma pyysi uutta siirtoa, vaikka lauta on täynnä ja peli on tasapeli.
names-wrong-way = Laudalla on { $five }, mutta ohjelman mukaan se on { $named }.
draw-before-win =
    Ohjelma ilmoitti täydellä laudalla tasapelin, vaikka viimeisellä siirrolla
    syntyi { $five }.
misses-five = { $is_second ->
    [true] Ilmoittamatta jäi toinenkin voitto: { $five }.
   *[false] Voitto jäi ilmoittamatta: { $five }.
}
false-win =
    Ohjelma ilmoitti voiton ({ $way }), vaikka kenelläkään ei ole siinä
    suunnassa viittä peräkkäin. Viimeisellä siirrolla syntyneen suoran pituus on
    { $run }.
draws-too-early =
    Ohjelma ilmoitti tasapelin, vaikka tyhjänä oli vielä { cells }.
wrong-player = { $has_won ->
    [true]
        Ohjelma nimesi väärän pelaajan: voittaja on { $stone } (pelaaja
        { $number }).
   *[false]
        Ohjelma nimesi väärän pelaajan: vuorossa on { $stone } (pelaaja
        { $number }).
}
misreads-numbers =
    { $fault } Tämä riippuu siitä, miten luvut kirjoitetaan. Lue ne sanoina:
    rivinvaihdoilla ei ole väliä, ja `+6` ja `05` ovat lukuja.
after-refusal =
    { $fault } Näin käy vain hylätyn syötteen { QUOTE($line) } jälkeen, vaikka
    siitä ei saisi jäädä jälkeä.

## What the courses leave open

open-blank-line-in-a-move = tyhjä rivi siirrossa
open-extra-space-in-a-move = ylimääräinen välilyönti siirrossa
open-line-break-in-a-move = rivinvaihto siirrossa
open-coordinate-03 = koordinaatti 03
open-coordinate-plus-3 = koordinaatti +3
open-coordinate-above-2147483647 = koordinaatti yli 2147483647
open-wrong-coordinate-and-symbol = väärä koordinaatti ja merkki
open-wrong-symbol-on-a-filled-cell = väärä merkki täytettyyn ruutuun
open-crlf-line-end = CRLF-rivinvaihto
open-quit-with-q = lopetus kirjaimella Q
open-quit-with-a-word = lopetus sanalla
open-space-around-a-menu-answer = välilyöntejä valikon vastauksen ympärillä
open-space-around-a-seed = välilyöntejä siemenluvun ympärillä
open-empty-seed = tyhjä siemenluku
open-negative-seed = negatiivinen siemenluku
open-non-numeric-seed = siemenluku, joka ei ole luku
open-seed-above-2147483647 = siemenluku yli 2147483647
open-start-that-breaks-a-rule = sääntöjä rikkova alkutilanne
open-input-wrong-in-two-ways = kahdella tavalla väärä syöte
open-full-input-board = täysi lauta syötteenä
open-unsolvable-input-board = ratkeamaton lauta syötteenä
open-curly-quotes = kaarevat lainausmerkit
open-six-in-a-line = kuusi peräkkäin
open-side-that-is-no-number = sivu, joka ei ole luku
open-move-that-is-no-number = siirto, joka ei ole luku
open-number-above-2147483647 = luku yli 2147483647

## Gomoku's tests of single functions

test-allocates = varaa muistia loputtomasti
test-frees-twice = vapauttaa saman muistin kahdesti
test-no-heads = ei palauta new[]-taulukkoa, jossa on `height` rivin alkua
test-short-row = tekee liian lyhyen rivin
test-shared-cell = ei luo jokaista ruutua omalla `new Cell` -lausekkeella
test-filled-cell = luo ruudun, jonka sisältö ei ole '.'
test-open-row = ei päätä riviä nullptr-arvoon `width` ruudun jälkeen
test-returns = palauttaa { $given }
test-returns-other = palauttaa '{ $given }' eikä '{ $due }'
test-changes-board = muuttaa lautaa
test-misplaces = ei pane merkkiä vain pyydettyyn ruutuun
test-refuses-and-changes = muuttaa lautaa, vaikka hylkää siirron
test-keeps-heads = ei vapauta rivien alkujen taulukkoa
test-keeps-cells = ei vapauta kaikkia ruutuja
test-for-shape = korkeudella { $height } ja leveydellä { $width }
test-for-move =
    siirrolla { $symbol } ruutuun { $row } { $column } tällä laudalla
test-on-board = tällä laudalla
