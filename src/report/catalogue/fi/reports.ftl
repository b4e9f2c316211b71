# The words around the findings, in a terminal and on a student's page.

## Verdicts

cases = { $cases ->
    [one] { $cases } testi
   *[other] { $cases } testiä
}
lines = { $lines ->
    [one] { $lines } rivi
   *[other] { $lines } riviä
}
stopped-early = { $is_complete ->
    [true] { "" }
   *[false] { " (lopetettiin kesken)" }
}
pass-word = HYVÄKSYTTY
fail-word = HYLÄTTY
none-failed = ajettiin { cases }, ei virheitä{ stopped-early }.
not-built = ohjelma ei käänny.
to-mend = { $things ->
    [one]
        1 korjattava asia; epäonnistui { $failed } / { cases }{ stopped-early }.
   *[other]
        { $things } korjattavaa asiaa; epäonnistui { $failed } /
        { cases }{ stopped-early }.
}
note-word = huomio:
not-judged-because = Työtä ei arvioitu, eikä syy ole palautuksessa:
no-score = Pisteitä ei voitu laskea. Kerro asiasta kurssin henkilökunnalle.
not-decided-here =
    Tätä ei ratkaista tässä, eikä se toistaiseksi vähennä pisteitä.
summary-not-judged = ei arvioitu
summary-passed = hyväksytty
summary-failed = hylätty
same-cause = Sama syy kuin testissä { $case }: { $cause }

## A finding

to-repeat = { $cause } ({ cases }). Toista yksi näin:
empty-line = (tyhjä rivi)
empty-text = (tyhjä)
no-text = (ei mitään)
just-enter = (pelkkä Enter)
more-lines = (+{ lines })
more-text = (+lisää)
typed-first = Aiemmat syötteet:
lines-as-expected = ({ lines } oikein)
first-difference = ensimmäinen ero
arguments-label = Parametrit
file-label = Tiedosto { $name }
calls-label = Kutsut
input-label = Syöte
unended-input-label = Syöte, jonka lopussa ei ole rivinvaihtoa

# These five have room for nine letters.
printed-label = Tulostui
expected-label = Odotettu
got-label = Saatiin
stderr-label = Stderr
place-label = Kohta

## A grade

score = { COMMA($points) } / { COMMA($max) } pistettä
provisional-score = { score }, kunnes arvioija on katsonut työn
mend-first = Korjaa ensin:
status-pass = täyttyy
status-fail = ei täyty
status-review = odottaa
status-skipped = ohitettu
minus = −{ COMMA($points) }
up-to = enintään { minus }
no-cost = ei vähennystä
not-met = Ei täyty: { $title }
more-in-html = Ja { $more } muuta.
    .advice = Valitsin --format html näyttää ne.
feedback-on = Palaute tehtävästä { $assignment }
where-points-went = Mistä pisteitä vähennettiin
comments-on-code = Kommentit koodiin
what-goes-wrong = Mikä menee vikaan
awaits-person = Arvioija ei ole vielä katsonut näitä: { $titles }.
nothing-handed-in = Mitään ei palautettu.

## Only on the page

page-title = Palaute
page-for = { feedback-on }: { $name }
page-missing = Ei palautusta
page-not-judged = Ei arvioitu
page-no-fault = Syy ei ole palautuksessa.
page-staff-know = Kurssin henkilökunta on saanut tiedon syystä.
page-provisional = Alustava: arvioija ei ole vielä katsonut kaikkia kriteerejä.
page-pass = Hyväksytty
page-fail = Hylätty
page-played = Ajettiin { cases }.
page-commit = Arvioitu commit on `{ $commit }`.
page-full-points = Täydet pisteet
page-points = { COMMA($points) }
page-score = Pisteet
page-criteria = Kriteerit
page-by-person = Arvioijan päätös.
page-nothing-found = Huomautettavaa ei löytynyt.
page-awaited = Arvioija ei ole vielä katsonut tätä.
page-notes = Huomioita
page-board = Pelilauta
page-first = Alkuun
page-back = Edellinen
page-next = Seuraava
page-step = Vaihe { $step }/{ $steps }
page-typed = Syöte
page-expected = Odotettu
page-got = Saatu
page-stderr = Virhevirrassa
page-repeat = Toista näin:
