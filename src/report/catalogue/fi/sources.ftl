# The words for what is found in a submission's files, as opposed to its runs.

## Uploads that score 0

no-sources = { $is_cpp ->
    [true]
        siinä ei ole C++-lähdekooditiedostoa{ $details }. Palauta itse
        lähdekoodi
   *[false]
        siinä ei ole lähdekooditiedostoa{ $details }. Palauta itse lähdekoodi
}
other-language =
    siinä ei ole omaa lähdekooditiedostoa tehtävän kielellä, vaan { $path }.
    Palauta lähdekoodi, jonka kieli on { $language }
windows-program = se on käännetty Windows-ohjelma. Palauta lähdekoodi
executable = se on ohjelma eikä sen lähdekoodi. Palauta lähdekoodi
broken-archive =
    { $format }-pakettia ei voi lukea: { $cause }. Tee se uudelleen ilman
    salasanaa
escapes =
    paketin kohde `{ $entry }` osoittaa paketin ulkopuolelle. Tee paketti
    uudelleen tavallisista tiedostoista
hand-in-less = Palauta vain ratkaisun kansio
too-many-files = siinä on yli { $most } tiedostoa. { hand-in-less }
too-much-source = siinä on yli { $megabytes } Mt lähdekoodia. { hand-in-less }
too-large-unpacked = se on purettuna yli { $megabytes } Mt. { hand-in-less }

## Why no source was found

added = { $before } ({ $detail })
holds-instead = siinä on { $paths }
source-too-large = { $path } on yli { $megabytes } Mt
source-unreadable = tiedostoa { $path } ei voi lukea
not-plain-file = { $path } ei ole kansion tavallinen tiedosto
link-or-submodule = { $path } on linkki tai alimoduuli

## Builds

compiler-warnings = Kääntäjä antoi { warnings }. Ensimmäinen: { $first }
fallback-flags =
    Ohjelma käännettiin valitsimilla `{ $used }`, koska se ei käänny
    valitsimilla `{ $first }`.
file-that-ran = Ajettu tiedosto on { $file }.
empty-source = Ohjelma ei käänny: { $file } on tyhjä.
build-error = Ohjelma ei käänny: { $error }
build-failed = Ohjelma ei käänny; katso kääntäjän tuloste.

## Sanitizers

leak = tässä varattua muistia ei koskaan vapauteta
undefined-behaviour = toiminta on määrittelemätöntä: { $what }
aborts = ohjelma keskeytyy
named-fault = { $fault } ({ $name })
bad-pointer = ohjelma seuraa virheellistä osoitinta
use-after-free = muistia käytetään sen vapauttamisen jälkeen
double-free = muisti vapautetaan kahdesti
wrong-delete =
    `new[]` tarvitsee parikseen `delete[]` ja `new` parikseen `delete`
stack-overflow = pino loppuu kesken
bad-free = ohjelma vapauttaa muistia, jota `new` ei ole varannut
out-of-bounds = viittaus menee taulukon tai olion ulkopuolelle
other-misuse = muistia käytetään väärin
library-check =
    kirjastofunktio saa virheellisen indeksin tai tyhjän säiliön ({ $what })

## Source rules

in-macro = Makrossa `{ $name }`: { $offence }
row-as-array =
    `{ $code }` käyttää riviä taulukkona; seuraa sen sijaan `next`-osoitinta.
flat-array =
    `{ $code }` käyttää rivien alkuja yhtenäisenä kaksiulotteisena taulukkona.
maybe-row-as-array = `{ $code }` saattaa käyttää riviä taulukkona.
array = `{ $name }` on taulukko.
array-in-class = `{ $name }` on taulukko luokan sisällä.
makes-array = `{ $name }` luo taulukon.
may-make-array = `{ $name }` saattaa luoda taulukon.
serves-allowed =
    { $offence } Tätä kutsuvat vain funktiot, jotka saavat luoda taulukon.
comment-belongs-in-header =
    Funktion `{ $name }` kommentti kuuluu tähän, otsikkotiedostoon.
no-comment = Funktiolla `{ $name }` ei ole kommenttia.
exit = `{ $name }` lopettaa ohjelman. Palaa sen sijaan `main`-funktiosta.
include = Ohjelma sisällyttää tiedoston { $path }.
long-line = { $columns } merkkiä
line-too-long = { long-line }, ja enintään saa olla { $most }.
sanitizer-evasion = `{ $word }` saattaa kytkeä muistintarkistimet pois.
long-function = `{ $name }` on pisimpiä funktioita: { $lines } riviä.
repetition =
    `{ $name }` on { $percent }-prosenttisesti samanlainen kuin `{ $other }`.
input-in-class = `{ $name }` lukee syötettä luokan `{ $class }` sisällä.
bare-number = Nimeämätöntä lukua { $number } käytetään { times }.
short-name = `{ $name }` on yksikirjaiminen nimi.
dead-code = Tämä näyttää pois kommentoidulta koodilta.
deep-nesting = Tässä on { $levels } sisäkkäistä tasoa.
mixed-languages = { $is_comment ->
    [true]
        Tämä kommentti näyttää olevan { $rare } (tällaisia on { $fewer }), mutta
        { $more } näyttää olevan { $usual }.
   *[false]
        Tämä nimi näyttää olevan { $rare } (tällaisia on { $fewer }), mutta
        { $more } näyttää olevan { $usual }.
}
english = englantia
finnish = suomea
enum-unused = Tyyppiä `{ $name }` tai sen arvoja ei käytetä.
enum-renamed =
    Tyyppi `{ $name }` on poistettu, mutta tässä on toinen enum-tyyppi.
enum-used-elsewhere = Tyyppiä `{ $name }` käytetään, mutta ei ehkä pelilaudassa.
no-class = Luokkaa `{ $name }` ei ole.
class-without-data =
    Luokalla `{ $name }` ei ole jäsenmuuttujia, joten pelilauta ei ole siinä.
class-unused = Luokasta `{ $name }` ei koskaan luoda oliota.
class-without-board =
    Luokalla `{ $name }` ei ole jäsentä, joka näyttäisi pelilaudalta.
static-member = Staattinen jäsen `{ $name }` on kaikille olioille yhteinen.
global = `{ $name }` on globaali muuttuja.
global-pointer =
    { global } Osoitin voi muuttua; kirjoita `const` myös `*`-merkin perään.
no-value = `{ $name }` määritellään ilman alkuarvoa.
member-without-value =
    Jäsenellä `{ $name }` ei ole alkuarvoa, eikä mikään rakentaja anna sitä.
no-header = Tiedosto ei ala kommentilla.
placeholder = Alkukommentissa on yhä mallin teksti `{ $value }`.
header-unlabelled =
    Alkukommentissa ei ole otsikkoa näille: { $fields }. Tieto saattaa olla
    rivillä `{ $line }`.
header-lacks = Alkukommentista puuttuu: { $fields }.
no-description = Alkukommentissa ei kuvailla ohjelmaa.
header-after-includes = Alkukommentti on vasta include-rivien jälkeen.
student-number = opiskelijanumero
user-id = käyttäjätunnus
email = sähköpostiosoite
author-name = nimi
function-too-long =
    Funktiossa `{ $name }` on { $lines } koodiriviä, ja enintään saa olla
    { $most }.
may-be-global = `{ $name }` saattaa olla globaali muuttuja.
long-own-part =
    `{ $name }` on pisimpiä funktioita: { $lines } koodiriviä valmiina
    annettujen lisäksi.
repeated-inside =
    Tämä muistuttaa paljon riviltä { $first } alkavaa koodia. Funktiossa
    `{ $name }` on tällaista koodia { times }; yksi funktio tai silmukka
    riittäisi.
public-board =
    `{ $board }` on julkinen, joten mikä tahansa koodi voi muuttaa lautaa luokan
    `{ $class }` ohi.
board-handed-out =
    `{ $name }` palauttaa viitteen tai osoittimen, jonka kautta mikä tahansa
    koodi voi muuttaa jäsentä `{ $board }`.
logic-outside-class =
    `{ $name }` käsittelee laudan ruutuja itse. Se voisi olla luokan
    `{ $class }` metodi.
stale-todo =
    Tässä kommentissa lukee yhä { $word }. Jos työ on tehty, kommentin voi
    poistaa.
stale-given-todo =
    Tämä { $word } tuli pohjakoodin mukana. Koodi on jo kirjoitettu, joten
    kommentin voi poistaa.
board-of-other-type =
    `{ $board }` näyttää pelilaudalta, mutta sen alkioiden tyyppi ei ole
    `{ $name }`.
board-outside-class =
    `{ $board }` näyttää pelilaudalta, mutta on luokan `{ $class }`
    ulkopuolella.
enum-only-in-given =
    Tyyppiä `{ $name }` käytetään vain valmiina annetussa koodissa.

## What a criterion forbids or requires

forbidden-call = Ohjelma kutsuu funktiota `{ $name }`, mikä ei ole sallittua.
forbidden-import = Ohjelma käyttää kirjastoa `{ $name }`, mikä ei ole sallittua.
forbidden-construct =
    Tässä käytetään rakennetta `{ $name }`, mikä ei ole sallittua.
forbidden-match = `{ $code }` ei ole sallittu.
may-be-this = On epävarmaa, lasketaanko tämä: { $offence }
missing-call = Ohjelma ei kutsu funktiota `{ $name }`, vaikka sitä vaaditaan.
missing-import =
    Ohjelma ei ota käyttöön kirjastoa `{ $name }`, vaikka sitä vaaditaan.
missing-construct =
    Ohjelma ei käytä rakennetta `{ $name }`, vaikka sitä vaaditaan.
missing-match = Mikään koodin kohta ei ole vaaditun muotoinen.
unless-this = Ellei tätä lasketa: { $lack }
no-such-construct = Kielessä { $language } ei ole rakennetta `{ $name }`.
no-query = Kriteerillä ei ole kyselyä kielelle { $language }.
no-grammar =
    Tämä tarkistetaan vain C:ssä, C++:ssa, Javassa ja Pythonissa, eikä asetuksen
    `build.run` kanssa.
