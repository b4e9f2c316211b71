# Tehtäväsarjat ja opiskelijan tarkistuspaketti.

## Tehtävän etsiminen palautuksesta

title-handed-in = Ratkaisu on palautettu
    .failed = Ratkaisua ei löytynyt
not-handed-in = Ei palautettu: `{ $wanted }` puuttuu.
may-be-unmatched =
    `{ $wanted }` puuttuu, mutta se voi olla jokin tiedostoista, joita mikään
    tehtävä ei käytä: { $paths }.
    .advice =
        Jos näin on, nimeä se uudelleen. Opettaja voi myös lisätä
        nimen tehtäväsarjan kohtaan `other_names`.
several-match = Useampi kuin yksi voisi olla `{ $wanted }`: { $paths }.
    .advice = Jätä vain se, joka arvostellaan.
taken-for = `{ $path }` otettiin nimen `{ $wanted }` tilalle.
may-be-meant = Ratkaisu voi olla `{ $path }` eikä `{ $taken }`.
may-be-for-another =
    `{ $taken }` ei läpäise yhtään testiä, ja se voi olla tarkoitettu
    ratkaisuksi `{ $wanted }`.
in-exercise = { $exercise }: { $said }
deadline-not-used =
    Tehtävän oma määräaika ei päde tehtäväsarjassa, eikä sarjalla ole omaa.
    .advice =
        Anna se sarjan kohdassa [rubric.late] tai valitsimella --deadline.

## Raportit

gate-costs-exercise = Tämä on pakollinen, joten se vie tehtävän kaikki pisteet.
whole-sheet = Koko tehtäväsarja
score-of-missing = { $score }, ei palautettu
missing-word = PUUTTUU
unclear-word = EPÄSELVÄ
error-word = VIRHE
was-not-judged = sitä ei voitu tarkistaa.
exercises-pass = { $passed }/{ $exercises } tehtävää meni läpi.
mend-first-in = Korjaa ensin tehtävässä { $exercise }:
more-in-exercise = Valitsin --exercise { $exercise } näyttää { $more } muuta.
page-not-handed-in = Ei palautettu
page-earned = Tehtävistä
page-kit =
    Tämän sivun komennot tarvitsevat kurssin jakaman tarkistuspaketin. Pidä se
    ratkaisusi kansiossa tai sen vieressä ja aja komennot siinä kansiossa.
