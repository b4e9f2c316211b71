# Finnish, translated by a language model from the files in ../en.
# A line break reads as a space. QUOTE shortens text and puts it in backticks,
# and COMMA gives points a decimal comma. `.advice` is for the course's staff,
# and is left out of what is handed to students.

## Counts, for use in other messages

cells = { $cells ->
    [one] { $cells } ruutu
   *[other] { $cells } ruutua
}
characters = { $characters ->
    [one] { $characters } merkki
   *[other] { $characters } merkkiä
}
commits = { $commits ->
    [one] { $commits } commit
   *[other] { $commits } committia
}
games = { $games ->
    [one] { $games } testi
   *[other] { $games } testiä
}
minutes = { $minutes ->
    [one] { $minutes } minuutin
   *[other] { $minutes } minuuttia
}
mistakes = { $mistakes ->
    [one] { $mistakes } virhe
   *[other] { $mistakes } virhettä
}
rows = { $rows ->
    [one] { $rows } rivi
   *[other] { $rows } riviä
}
times = { $times ->
    [one] kerran
   *[other] { $times } kertaa
}
warnings = { $warnings ->
    [one] { $warnings } varoituksen
   *[other] { $warnings } varoitusta
}

## Files

assumed-encoding =
    { $file } ei ole Unicode-tekstiä, joten se luettiin merkistöllä
    { $encoding } (länsieurooppalainen). Jos kirjaimet näkyvät väärin, tallenna
    tiedosto UTF-8-muodossa.

## How a program ended

ended-with-status = paluuarvo { $status }
illegal-instruction =
    laiton käsky (SIGILL), joka johtuu usein funktiosta, joka ei palauta arvoaan
abort =
    keskeytys (SIGABRT), joka johtuu käsittelemättömästä poikkeuksesta,
    epäonnistuneesta assert-tarkistuksesta tai vioittuneesta keosta
bus-error = väylävirhe (SIGBUS), joka johtuu virheellisestä osoittimesta
arithmetic-error = laskuvirhe (SIGFPE), esimerkiksi nollalla jakaminen
killed = tapposignaali (SIGKILL)
segmentation-fault =
    muistialueen ylitys (SIGSEGV), joka johtuu virheellisestä osoittimesta tai
    indeksistä tai loputtomasta rekursiosta
closed-pipe = kirjoitus suljettuun putkeen (SIGPIPE)
terminated = lopetussignaali (SIGTERM)
other-signal = signaali { $signal }

## Gaps in the sandbox

incomplete-sandbox = Hiekkalaatikko on puutteellinen: { $gap }.
no-landlock =
    Landlock puuttuu, joten ohjelma voi lukea ja muuttaa tiedostojasi. Tarvitaan
    Linux 5.13, jossa Landlock on käytössä
no-seccomp =
    seccomp puuttuu, joten ohjelma voi käyttää verkkoa ja lähettää signaaleja
    muille ohjelmillesi. Tarvitaan Linux x86-64- tai Arm64-koneessa
no-notification =
    seccomp-ilmoitukset puuttuvat, joten ohjelman prosessit lasketaan vain
    ajoittain. Tarvitaan Linux 5.9

## The reference

dropped-inputs = { $inputs ->
    [one]
        Yksi syöte jätettiin pois malliratkaisun ongelman vuoksi ({ $trouble }):
        { $place }.
   *[other]
        { $inputs } syötettä jätettiin pois malliratkaisun ongelman vuoksi
        ({ $trouble }), esimerkiksi { $place }.
}
unmet-prompt =
    Missään kehotteessa ei ole tekstiä { QUOTE($prompt) }, joten sen arvoja ei
    käytetty.
nothing-recombined =
    Testejä ei voitu luoda, joten vain tallennetut ajetaan. Ne ovat muotoa 1;
    tallenna jokin uudelleen, niin sen arvoja vaihdellaan.
nothing-generated =
    Esimerkeistä ei voitu luoda testejä, joten vain tallennetut ajetaan.
    `gridjudge coverage` näyttää, mitä ne eivät kata.
second-opinions = { $solutions ->
    [one] Yksi kansion `solutions` ratkaisu on ristiriidassa testien kanssa.
   *[other]
        { $solutions } kansion `solutions` ratkaisua on ristiriidassa testien
        kanssa.
    } `gridjudge coverage` näyttää, miten.
skips-by-position =
    Asetuksessa `reference.skip` on { QUOTE($old) }, joka nimeää testin sen
    paikan mukaan, ja paikka voi vaihtua. Kirjoita tilalle { QUOTE($new) }.
skips-nothing =
    Asetuksessa `reference.skip` on { QUOTE($name) }, mutta sen nimistä luotua
    testiä ei ole. `gridjudge cases` luettelee ajettavat testit.

## Findings in any assignment

spins =
    Ohjelma jäi pyörimään: se käytti suoritinta, kunnes aika loppui. Etsi
    silmukkaa, joka ei pääty.
sleeps =
    Ohjelma jäi nukkumaan: se ei käyttänyt suoritinta eikä lukenut syötettä,
    kunnes aika loppui.
silent =
    Ohjelma ei tulostanut enää mitään ennen ajan loppumista. Se saattaa odottaa
    syötettä, jota sen ei pitäisi tarvita.
too-many-processes =
    Ohjelmalla oli yhtä aikaa { $most } prosessia tai säiettä, ja se
    pysäytettiin.
too-much-disk =
    Ohjelma kirjoitti tiedostoihin enemmän kuin on sallittu, ja se pysäytettiin.
too-much-memory =
    Ohjelma käytti yli { $megabytes } Mt muistia, ja se pysäytettiin.
endless-output =
    Ohjelma tulostaa loputtomasti, ja se pysäytettiin. Etsi silmukkaa, joka ei
    pääty.
crashed = Ohjelma kaatui { $when }. Syy: { $how }.
ended-early =
    Ohjelma päättyi { $when } ({ $how }), vaikka sen olisi pitänyt jatkaa.
after-last-line = viimeisen rivin jälkeen
after = syötteen { QUOTE($line) } jälkeen
before-input = ennen kuin se luki mitään
at-start = heti alussa
goes-on =
    Ohjelma ei päättynyt silloin kuin piti, vaan tulosti vielä { QUOTE($line) }.
wrong-order = Ohjelma tulosti oikeat rivit väärässä järjestyksessä.
wrong-layout =
    Ohjelma piirsi { QUOTE($given) }, vaikka laudan siinä kohdassa on
    { QUOTE($due) }.
misspelt =
    Ohjelma tulosti { QUOTE($given) }, vaikka odotettiin { QUOTE($due) }.
    Tekstin on oltava kirjaimelleen sama.
missing-line = Ohjelma ei tulostanut riviä { QUOTE($line) }.
missing-line-of-board = Ohjelma ei tulostanut laudan riviä { QUOTE($line) }.
missing-board = Ohjelma ei tulostanut lautaa.
blank-space = { $is_all ->
    [true] Vain tyhjässä tilassa on eroa: { $what } { $place }.
   *[false] Tyhjässä tilassa on eroa: { $what } { $place }.
}
extra-blank = ylimääräinen sarkain tai muu tyhjä merkki
missing-space = välilyönti puuttuu
extra-space = ylimääräinen välilyönti
missing-break = rivinvaihto puuttuu
extra-break = ylimääräinen rivinvaihto
on-standard-error =
    Ohjelma tulosti { QUOTE($line) } virhevirtaan. Teksti kuuluu tavalliseen
    tulostevirtaan.
waits-for-input =
    Ohjelma odottaa syötettä, jota sen ei pitäisi tarvita: se ei ole vielä
    tulostanut riviä { QUOTE($line) }.
extra-text = Ohjelma tulosti { QUOTE($line) }, mitä ei tässä kohdassa odoteta.
wrong-answer =
    Ohjelma tulosti { QUOTE($given) } syötteen { QUOTE($typed) } jälkeen, vaikka
    odotettiin { QUOTE($due) }.
wrong-opening =
    Ohjelma tulosti { QUOTE($given) }, vaikka odotettiin { QUOTE($due) }.
fails-hidden-game = Ohjelma ei läpäise piilotettua testiä.
fails-without-example = Ohjelma ei läpäise testiä { $name }.
in-this-test = tässä testissä
exception = käsittelemätön poikkeus { $name }
exception-at = käsittelemätön poikkeus { $name } kohdassa { $file }:{ $line }
wrong-output =
    Ohjelma tulosti { QUOTE($given) }, vaikka odotettiin { QUOTE($due) }.
other-than = Ohjelma tulosti jotain muuta, vaikka odotettiin { QUOTE($due) }.
checker-refuses =
    Vastaus ei ole oikein. Oikeita voi olla useita, ja niistä näytetään yksi.
checker-says = Vastaus ei ole oikein: { $reason }
crashes-with-any-seed =
    Ohjelma kaatuu tässä testissä, arpoipa se mitkä luvut tahansa.
draws-nothing =
    Ohjelma toimii joka ajossa samoin, vaikka sen pitäisi arpoa satunnaislukuja.
    Tässä ajossa pitäisi tulla eri luvut.
never-prints =
    Ohjelma ei tulosta rivin { QUOTE($line) } kaltaista riviä, arpoipa se mitkä
    luvut tahansa. Se saa arpoa muut luvut kuin tässä näytetyt.
never-due =
    Ohjelma tulostaa rivin { QUOTE($line) } kaltaisen rivin, jota ei odoteta
    millään arvotuilla luvuilla. Se saa arpoa muut luvut kuin tässä näytetyt.
file-not-written = Ohjelma ei kirjoittanut tiedostoa { QUOTE($file) }.
wrong-file = Tiedoston { QUOTE($file) } sisältö ei ole odotettu.
wrong-stderr = Virhevirtaan tulostettu teksti ei ole odotettu.
wrong-status =
    Ohjelman paluuarvo oli { $given }, vaikka odotettiin arvoa { $due }.
failure-expected =
    Ohjelman paluuarvo oli 0, joka tarkoittaa onnistumista. Tässä odotetaan mitä
    tahansa muuta arvoa.

## Findings in calls and unit tests

wrong-result = { $call } palautti arvon { $given }, vaikka oikea on { $due }.
no-result = { $call } ei palauttanut mitään, vaikka oikea arvo on { $due }.
prints-result =
    { $call } tulosti arvon { $due }, vaikka se olisi pitänyt palauttaa.
no-exception = { $call } ei heittänyt poikkeusta { $due }, vaikka olisi pitänyt.
wrong-exception =
    { $call } heitti poikkeuksen { $given }, vaikka oikea on { $due }.
call-crashed = { $call } kaatui. Syy: { $how }.
call-ended-program = { $call } lopetti koko ohjelman ({ $how }).
in-call = { $call }: { $what }
wrong-reading =
    { $call } luki väärän määrän syöterivejä: { $given }, vaikka oikea määrä on
    { $due }.
changed-argument =
    { $call } muutti argumenttia, jonka piti pysyä ennallaan: { $argument } on
    nyt { $given }.
wrong-change =
    Kutsun { $call } jälkeen { $argument } on { $given }, vaikka oikea arvo on
    { $due }.
no-change =
    Kutsun { $call } jälkeen { $argument } on ennallaan, vaikka oikea arvo on
    { $due }.
argument-number = { $number }. argumentti
missing-function = { $wanted } puuttuu.
wrong-signature = Ratkaisussa on { $found }, mutta tarvitaan { $wanted }.
unit-test-fails = { $test } ei mene läpi: { $text }

## Notes

dialect = { $difference }
crlf =
    Rivit päättyvät CRLF-merkkeihin kuten Windowsissa. Ne luettiin kuin ne
    päättyisivät LF-merkkiin.
waits-for-key =
    Ohjelma odottaa näppäimen painallusta ennen päättymistään. Se voisi vain
    päättyä.
exit-status =
    Ohjelman paluuarvo on tavallisen ajon jälkeen { $status }; yleensä se on 0.
unsteady =
    Virhe ei toistunut uudella yrityksellä. Etsi jotakin, mikä muuttuu ajosta
    toiseen, kuten kelloa tai satunnaislukuja.
draws-otherwise =
    Tuloste ei ole odotettu ({ games }), mutta ohjelma saattaa vain arpoa
    satunnaislukunsa eri tavalla. Tämä ei ole hylkäys eikä hyväksyntä: asian
    ratkaisee ihminen.
left-to-chance =
    Ohjelma saattaa vain arpoa satunnaislukunsa eri tavalla kuin opettajan
    ohjelma ({ games }), joten ihminen ratkaisee, toimiiko se oikein.
pinned-clock =
    Tässä näytetyssä testissä kello alkaa hetkestä { $moment } (UTC), ja
    satunnaisluvut ovat joka ajossa samat.
unset-variable =
    Muuttujaa luetaan ennen kuin sille on annettu arvo. Täällä epäonnistuva
    testi menee läpi, jos muuttujan arvo sattuu olemaan 0, kuten omalla
    koneellasi voi käydä.
unseen-blank-space =
    Rivin, kehotteen tai tulosteen lopussa on eri määrä tyhjää. Ero ei näy eikä
    vähennä pisteitä.
standard-output-is =
    Tavalliseen tulostevirtaan kirjoittaa `{ $right }`, ei `{ $wrong }`.
may-be-why = Syy voi olla tämä: { $reason }.
last-place =
    Desimaaliluvun viimeinen numero poikkesi yhdellä ({ games }). Se voi johtua
    pyöristyksestä eikä vähennä pisteitä.
stopped-on-time-outs =
    Tarkistus lopetettiin kesken, koska ajo toisensa jälkeen ylitti jonkin
    rajan. Korjaa se ja tarkista uudelleen, niin loputkin kokeillaan.
stopped-on-slowness =
    Tarkistus lopetettiin kesken, koska ohjelma on hidas.
    .advice = `gridjudge check --all-games` jatkaa loppuun asti.
left-open =
    Kurssi jättää tämän avoimeksi, joten se ei vähennä pisteitä ({ $what }):
    { $difference }
may-be-refused = Hiekkalaatikko on saattanut estää pääsyn johonkin tiedostoon.
    .advice =
        Jos ohjelma on omasi, käytä valitsinta --allow-read PATH tai
        --no-sandbox.
saved = Tallennettiin { $path }
