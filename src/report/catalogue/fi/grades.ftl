# The words for criteria, and for how they come to their points.

## Reasons for a status

unusable-upload = Palautusta ei voi arvioida: { $why }.
no-deadline = Määräaikaa ei ole.
nothing-to-check = Tarkistettavaa ei ole.
not-checked = Tätä ei tarkistettu.
gate-not-passed = Pakollinen kriteeri ei täyttynyt.
nothing-left-to-lose = Vähennettäviä pisteitä ei ole jäljellä.
does-not-build = Ohjelma ei käänny.
only-for-c = Tämä tarkistetaan vain C:ssä ja C++:ssa.
and-more = Ja { $more } muuta.
hard-to-parse =
    { $evidence } Kohta riippuu `#if`-ehdosta tai on vaikea jäsentää.
uncertain = { $evidence } (epävarma, joten ei vähennystä)
explained-by = Ei uutta vähennystä, koska syynä on { $other }.
charged-under-transcripts =
    Ei uutta vähennystä: { mistakes } on jo laskettu kohdassa transcripts.
fails-transcript = { $finding } Testi { $name } ei mene läpi.
fails-share = Läpi ei mene { $failed } / { games }.
passes-no-game =
    Ohjelma ei läpäise yhtään testiä, joten arvioija päättää tämän kohdan
    pisteet.
rest-of-share =
    Vähennyksestä { $points } on laskettu kohdassa transcripts ja vain loput
    tässä.
gives-one-answer =
    Tallennettujen testien lisäksi ohjelma saa oikein enintään yhdenlaisen
    vastauksen, joten arvioija päättää tämän kohdan pisteet.
no-such-test-run = Yhtään tällaista testiä ei ajettu.
unplayed =
    Ohjelma on liian hidas tai jumittuu liian usein, jotta kaikki testit voisi
    ajaa: ajamatta jäi { games }.
no-sanitizers =
    Muistintarkistimet eivät toimi tällä koneella tai tämän ratkaisun kanssa.
    .advice = Katso `gridjudge doctor`.
ends-no-game =
    Ohjelma ei aja yhtään testiä loppuun, jolloin muistivuodot näkyisivät.
alarm-in-hidden-game =
    Muistintarkistimet löytävät virheen piilotetussa testissä.
alarm-in-game = Testissä { $game } { $fault }.
in-given-code = { $evidence } Tämä tapahtuu valmiina annetussa koodissa.
untestable =
    Yksittäisten funktioiden testit eivät linkity tämän ratkaisun kanssa.
breaks-contract = { $name } ({ COMMA($points) } p.) { $how }.
fails-call = { $function } ({ COMMA($points) } p.): { $finding }
may-be-unreached =
    Ohjelma saattoi pysähtyä ennen kuin funktiota { $function } kutsuttiin.
follows-call =
    { $evidence } Vika voi olla aiemmin kutsutussa funktiossa { $other }.
calls-failed-function = { $evidence } Se kutsuu funktiota { $other }.
while-trying = { $how } { $during }
crashes-while-trying = kaatuu { $during }; syy: { $how }
function-exits = lopettaa ohjelman eikä palaa
function-crashes = kaatuu{ $during }; syy: { $how }
function-allocates = varaa muistia loputtomasti
function-hangs = ei koskaan palaa
no-history = Palautuksessa ei ole git-historiaa.
unreadable-history = Git-historiaa ei voi lukea: { $cause }
untracked = Palautusta ympäröivä tietovarasto ei seuraa sen tiedostoja.
commit-count = Ratkaisun kansiossa on { commits }; vaatimus on { $due }.
shallow = { $evidence } Historia on katkaistu, kuten matalassa kloonissa.
may-be-renamed = { $evidence } Niitä voi olla lisää kansion aiemmalla nimellä.
may-be-teachers =
    { $evidence } Tietovarasto on palautuksen ympärillä ja voi olla jonkun muun.
step-without-commit =
    Vaihe `{ $step }`: mikään commit-viesti ei näytä koskevan sitä.
step-commits = Vaihe `{ $step }`: { $commits }
has-file = Mukana on { $path }.
no-source-file = Mukana ei ole C++-lähdekooditiedostoa.
empty-readme = { $path } on tyhjä.
odd-readme = { $path } ei ole .txt- eikä .pdf-tiedosto.
no-readme = Mukana ei ole tiedostoa README.txt tai README.pdf.
no-media = Mukana ei ole kuva- tai videotiedostoa.
    .advice = Jos työssä on käyttöliittymä, katso README.
own-statements =
    Omia lauseita on toistot pois lukien { $own }, kaikkiaan { $all }; ilman
    graafista käyttöliittymää vaatimus on { $due }.

## Lateness

submitted = { $minutes ->
    [0] Ajoissa: palautettu { $submitted }, määräaika { $due }.
   *[other] { minutes } myöhässä: palautettu { $submitted }, määräaika { $due }.
}
zone-assumed =
    { $evidence } Aika, jolta puuttuu aikavyöhyke, tulkittiin tämän koneen
    vyöhykkeessä.
    .advice = Valitsimella --time-zone voi nimetä toisen.
may-be-extended =
    Työ tuli määräajan jälkeen, mutta alustan mukaan sillä on lisäaikaa tai se
    tuli ajoissa.
    .advice = Anna sen `deadline` osallistujalistassa.
due-date-unclear =
    Työ tuli alustan määräajan jälkeen, mutta kurssin määräaika on myöhempi.
    .advice = Anna sen `deadline` osallistujalistassa tai arvioi kohta itse.
late-by-unknown-time =
    Työ on merkitty myöhästyneeksi, mutta myöhästymisen pituus ei ole tiedossa.
    .advice = Anna `submitted_at` osallistujalistassa tai arvioi kohta itse.
late-without-deadline = Työ on merkitty myöhästyneeksi, mutta määräaikaa ei ole.
    .advice = Anna --deadline tai arvioi kohta itse.
not-marked-late = Alusta ei merkitse työtä myöhästyneeksi.
time-unknown = Palautusaika ei ole tiedossa.
    .advice =
        Anna --submitted-at tai koko ryhmälle `submitted_at`
        osallistujalistassa.
left-to-platform = Alusta tekee myöhästymisvähennyksen itse.

## Doubts

to-confirm = Arvioijan on vahvistettava tämä: { $doubt }.
passed-again = ohjelma läpäisi saman testin, kun se ajettiin uudelleen
disputed-test =
    vika voi olla testissä { $name }, sillä muutkaan muuten oikeat ohjelmat
    eivät ehkä läpäise sitä
sandbox-refused = hiekkalaatikko on saattanut estää ohjelmalta jotakin
missing-locale = ohjelma pyytää kieliasetusta, jota tällä koneella ei ole
missing-module =
    ohjelma tuo moduulin, joka puuttuu palautuksesta tai tältä koneelta
data-left-out = { $path } on liian suuri tai lukukelvoton, ja se jätettiin pois
data-out-of-reach =
    ohjelma viittaa polkuun { $path }, joka on sen ajokansion ulkopuolella
missing-file =
    ohjelma ei voinut lukea tiedostoa, jonka se saattaa löytää tekijänsä
    koneelta
unopened-archive =
    pakettia { $path } ei avattu, ja varsinainen ratkaisu voi olla siinä
unknown-encoding = tiedoston { $path } merkistö jouduttiin olettamaan
error-in-provided =
    ensimmäinen virhe on valmiina annetussa tiedostossa { $path }
other-program =
    arvioitu tiedosto on { $used }, mutta tarkoitettu voi olla { $other }
file-in-the-way =
    palautuksessa on { $path }, ja testi, joka ei odota sitä, menee läpi ilman
    sitä
may-need-newer =
    ohjelma voi vaatia uudemman version kuin tämän koneen { $language }
    { $version }
build-refused = hiekkalaatikko on saattanut estää käännökseltä jotakin

## Remarks in a class

draft = Työ on luonnos, jota ei koskaan palautettu.
no-readable-commit =
    Kloonissa ei ole luettavaa committia, joten sen tiedostot arvioitiin.
uncommitted-changes = Muutoksia, joista ei ole committia, ei arvioitu.
graded-by-person = Arvioija arvioi työn käsin.
chosen-attempt = Arvioitiin palautus { $number }/{ $of }.
later-fail-gate = { $choice } Myöhemmät eivät täytä pakollisia kriteerejä.
later-were-late = { $choice } Myöhemmät tulivat määräajan jälkeen.
later-fail-or-late =
    { $choice } Myöhemmät tulivat määräajan jälkeen tai eivät täytä pakollisia
    kriteerejä.
unknown-order =
    Ryhmällä on erilaisia palautuksia, eikä tiedetä, mikä niistä on uusin.
    .advice =
        Anna osallistujalistassa kullekin `submitted_at` tai kaikille jäsenille
        sama `path`.
incomplete-attempt =
    Arvioidusta palautuksesta puuttuu aiemman palautuksen tiedostoja.
    .advice = Anna arvioitava `path` osallistujalistassa.
code-in-text-box =
    Arvioitu tiedosto ei läpäise testejä, ja myös alustan tekstikentässä näyttää
    olevan koodia.
    .advice = Anna arvioitava tiedosto osallistujalistan sarakkeessa `path`.
undated-attempts = Palautuksia on useita, eikä niiden aikoja voi lukea.
    .advice = Anna arvioitava `path` osallistujalistassa.
other-compiler =
    Osa { $shard } käännettiin eri kääntäjällä kuin ensimmäinen: { $compiler }.

## How a deduction comes about

each-costs = Yhteensä { $times } × { COMMA($each) } = { COMMA($total) } p.
found-costs = Löydetyistä virheistä vähennetään { COMMA($points) } p.
person-took-off = Arvioija vähensi { COMMA($points) } p.
other-mistakes-cost =
    Virheistä, joita arvioija ei ole pisteyttänyt, vähennetään
    { COMMA($points) } p.
comments-cost = Koodiin kirjatuista huomioista vähennetään { COMMA($points) } p.
cap-of-criterion = Tästä kriteeristä vähennetään enintään { COMMA($most) } p.
cap-of-part =
    Osasta `{ $part }` vähennetään yhteensä enintään { COMMA($most) } p, ja
    siitä oli jäljellä { COMMA($left) } p.
no-points-left =
    Pisteet eivät voi mennä alle nollan, joten tästä vähennetään vain
    { COMMA($left) } p.
gate-costs-all = Tämä on pakollinen, joten se vie kaikki pisteet.
gate-took-all =
    Tästä ei vähennetä enempää, koska pakollinen kriteeri vei jo kaikki pisteet.
never-costs = Tästä kriteeristä ei vähennetä pisteitä.

## Titles. `.failed` takes a title's place once the criterion is not met.

title-builds = Ohjelma kääntyy ja linkittyy
    .failed = Ohjelma ei käänny tai linkity
title-no-warnings = Ohjelma kääntyy ilman varoituksia
    .failed = Kääntäjä antaa varoituksia
title-transcripts = Ohjelma läpäisee tehtävänannon pelit
    .failed = Ohjelma ei läpäise kaikkia tehtävänannon pelejä
title-behaviour = Ohjelma pelaa kaikki pelit oikein
    .failed = Ohjelma pelaa osan peleistä väärin
title-unit-tests = Ratkaisu läpäisee yksikkötestit
    .failed = Ratkaisu ei läpäise kaikkia yksikkötestejä
title-functions = Jokainen funktio toimii määrittelyn mukaan
    .failed = Osa funktioista ei toimi määrittelyn mukaan
title-no-leaks = Kaikki varattu muisti vapautetaan
    .failed = Muistia jää vapauttamatta
title-memory-safe = Muistintarkistimet eivät löydä virheitä
    .failed = Muistia käytetään väärin
title-uses-enum = Lauta käyttää annettua enum-tyyppiä
    .failed = Lauta ei käytä annettua enum-tyyppiä
title-uses-class = Lauta on annetussa luokassa
    .failed = Lauta ei ole annetussa luokassa
title-no-globals = Ei globaaleja muuttujia
    .failed = Ohjelmassa on globaaleja muuttujia
title-no-exit = Ei exit-kutsuja
    .failed = Ohjelma kutsuu exit-funktiota
title-no-includes = Vain annettu otsikkotiedosto on käytössä
    .failed = Ohjelma sisällyttää muutakin kuin annetun otsikkotiedoston
title-no-arrays = Ei muita taulukoita kuin laudan
    .failed = Ohjelmassa on kiellettyjä taulukoita
title-no-2d-access = Lautaa ei käytetä kaksiulotteisena taulukkona
    .failed = Lautaa käytetään kaksiulotteisena taulukkona
title-line-length = Mikään rivi ei ole liian pitkä
    .failed = Osa riveistä on liian pitkiä
title-function-length = Mikään funktio ei ole liian pitkä
    .failed = Osa funktioista on liian pitkiä
title-demands = Koodi noudattaa tehtävän sääntöjä
    .failed = Koodi rikkoo tehtävän sääntöjä
title-header-comment = Jokaisessa tiedostossa on tekijän tiedot
    .failed = Alkukommentti puuttuu tai on puutteellinen
title-function-comments = Jokaisella funktiolla on kommentti
    .failed = Osalta funktioista puuttuu kommentti
title-initialised = Jokainen muuttuja alustetaan
    .failed = Osa muuttujista jää alustamatta
title-design = Järkevä rakenne, ei toistoa
    .failed = Puutteita rakenteessa tai toistoa
title-magic-numbers = Nimetyt vakiot, ei taikalukuja
    .failed = Taikalukuja nimettyjen vakioiden sijaan
title-one-language = Yksi kieli kommenteissa ja yksi nimissä
    .failed = Kommenteissa tai nimissä on useita kieliä
title-readability = Nimeäminen, asettelu ja ajantasaiset kommentit
    .failed = Puutteita nimeämisessä, asettelussa tai kommenteissa
title-commits = Riittävästi committeja
    .failed = Liian vähän committeja
title-commit-steps = Selkeät commitit vaadituista vaiheista
    .failed = Vaadittujen vaiheiden commitit puuttuvat tai ovat epäselviä
title-late = Työ palautettiin ajoissa
    .failed = Työ palautettiin myöhässä
title-bonus-sources = Lähdekoodi on mukana
    .failed = Lähdekoodi puuttuu
title-bonus-readme = README on mukana
    .failed = README puuttuu
title-bonus-size = Riittävästi omia lauseita
    .failed = Liian vähän omia lauseita
title-bonus-media = Käyttöliittymästä on kuvia tai video
    .failed = Kuvat ja video puuttuvat
title-own = Kurssin oma kriteeri
    .failed = Arvioija vähensi pisteitä
it-builds = Ohjelma kääntyy
    .failed = Ohjelma ei käänny
passes-recorded-tests = Ohjelma läpäisee tallennetut testit
    .failed = Ohjelma ei läpäise kaikkia tallennettuja testejä
passes-generated-tests = Ohjelma läpäisee luodut testit
    .failed = Ohjelma ei läpäise kaikkia luotuja testejä
passes-tests = Ohjelma läpäisee testit
    .failed = Ohjelma ei läpäise kaikkia testejä
uses = Käytössä on { $required }
does-not-use = Käytössä ei ole { $forbidden }
uses-and-not = Käytössä on { $required }, mutta ei { $forbidden }
all-of = { $others } ja { $last }
any-of = { $others } eikä { $last }
