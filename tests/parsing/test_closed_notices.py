import pytest

from jobspiders.parsing.closed_notices import says_closed

BODY = "Logistics Coordinator\nLeeds\nResponsibilities\nMove freight.\nPlan routes.\n"
CLOSED = """
Sorry, the job you wanted to apply for has been filled.
This role is closed.
JOB EXPIRED
Applications for this vacancy have now closed.
We are no longer accepting applications.
We're no longer taking applications for this role.
No longer accepting applications
This position has been filled.
Position filled
This job posting is no longer active.
The job you are looking for is no longer available.
The page moved. This opportunity has expired.
We're sorry, but this vacancy has now expired.
Unfortunately this position is no longer open.
Please note that this job has been withdrawn by the employer.
Thank you for your interest, but the Data Engineer position has already been filled.
This position has been filled, but if you like us, join our talent pool.
This job is closed to new applicants.
This job isn't available anymore.
This job has expired or been removed.
This posting is not accepting applications.
The application deadline has passed.
The closing date for this role has now passed.
Applications closed on 3 March 2026.
Applications are closed
Recruitment for this position has ended.
We have filled this position.
We are no longer hiring for this role.
You can no longer apply for this job.
This job is no longer accepting applications - see our other openings.
It looks like this job no longer exists.
Diese Stelle ist leider nicht mehr verfügbar.
Leider ist diese Stelle bereits besetzt.
Die Stelle wurde bereits vergeben.
Die Bewerbungsfrist ist abgelaufen.
Die Stellenanzeige, die Sie suchen, ist nicht mehr online.
Eine Bewerbung ist nicht mehr möglich.
Wir nehmen keine Bewerbungen mehr an.
Cette offre n'est plus disponible.
Ce poste a été pourvu.
Désolé, cette offre d’emploi a expiré.
Les candidatures sont closes.
Cette offre n'accepte plus de candidatures.
Esta oferta ya no está disponible.
La vacante ha sido cubierta.
Ya no se aceptan solicitudes.
Deze vacature is niet meer beschikbaar.
Helaas is deze vacature al vervuld.
Questa posizione non è più disponibile.
L'annuncio è scaduto.
Esta vaga não está mais disponível.
Vaga encerrada
This job expired 3 days ago.
Our search for this role has concluded.
This job post is closed as the position has been filled.
Diese Stelle steht nicht mehr zur Verfügung.
Für diese Stelle werden keine Bewerbungen mehr angenommen.
Tjänsten är tillsatt.
Den här tjänsten är inte längre tillgänglig.
Ansökningstiden har gått ut.
Tyvärr är annonsen inte längre aktiv.
Sista ansökningsdag har passerat.
Vi tar inte längre emot ansökningar.
Det går inte längre att söka tjänsten.
Ta oferta pracy jest już nieaktualna.
Ogłoszenie wygasło
Rekrutacja na to stanowisko została zakończona.
Przepraszamy, ta oferta nie jest już dostępna.
Pracodawca zakończył zbieranie zgłoszeń na tę ofertę
Nie przyjmujemy już zgłoszeń.
"""
LIVE = """
We review applications until the position has been filled.
The advert stays up until the role has been filled.
Once the vacancy has been filled we delete your data.
If this job is no longer of interest, see our other openings.
We will tell all applicants when the position has been closed.
If you do not hear from us within two weeks, the position has been filled.
Should you not hear back, the role has been filled.
Open until filled
You will be notified as soon as the position has been filled.
Applications for the spring cohort are now closed.
Applications are closed, once we have enough candidates.
From 1 March, applications are closed.
Report: this job has expired
Where you get no reply in 4 weeks, the position has been filled.
Closing date: open until filled.
This position will be filled as soon as possible.
This position has not been filled yet.
This role is not yet closed.
The position is to be filled by March.
This job may be closed early.
Applications close on 3 March.
Applications are closed on 3 March.
Applications will not be accepted after the deadline has passed.
This role is filled with variety.
This position is closed to agencies.
This role is no longer remote.
This position is not available for remote work.
We are no longer accepting applications by email.
We are not accepting applications from recruiters.
We are not accepting resumes.
Our other role has been filled.
The previous position was filled.
Applications for the other role have closed.
Make sure the job is closed.
This role ensures that orders are filled.
In this position you keep shelves filled.
The role of the team is to get tickets closed.
Has this position been filled?
Sunday: closed
Closed
The office is closed.
Most positions are filled internally.
This position is filled internally where possible.
The application process is open.
Die Stelle ist ab sofort zu besetzen.
Die Stelle ist noch nicht besetzt.
Sobald die Stelle besetzt ist, löschen wir Ihre Daten.
Ist die Stelle besetzt, löschen wir Ihre Daten.
Solange die Anzeige online ist, ist die Stelle nicht besetzt.
L'offre reste en ligne jusqu'à ce que le poste soit pourvu.
Sans réponse sous un mois, le poste a été pourvu.
Poste à pourvoir dès maintenant.
Le poste est plus ouvert que jamais.
La oferta sigue abierta hasta que la vacante esté cubierta.
Zodra de vacature is vervuld, verwijderen we je gegevens.
Vi intervjuar löpande tills tjänsten är tillsatt.
Tjänsten kan komma att tillsättas innan sista ansökningsdag.
Tjänsten är inte tillsatt.
Ogłoszenie jest aktualne, dopóki stanowisko nie zostanie obsadzone.
Jeśli nie odpowiemy, rekrutacja została zakończona.
Agencies: we are not accepting applications.
For our summer programme, applications are closed.
No reply after a month? The position has been filled.
We may not reply if many apply. The position has been filled.
The position has been filled, if you hear nothing in a month.
"""


@pytest.mark.parametrize("sentence", CLOSED.strip().splitlines())
def test_a_statement_that_the_posting_has_closed(sentence):
    assert says_closed(f"{sentence}\n{BODY}") and says_closed(BODY + sentence)


@pytest.mark.parametrize("sentence", LIVE.strip().splitlines())
def test_the_same_words_on_a_live_page(sentence):
    assert not says_closed(BODY + sentence)


@pytest.mark.parametrize("top", ["Expired", "Status: closed", "[FILLED] Baker"])
def test_a_label_beside_the_title(top):
    assert says_closed(f"{top}\n{BODY}")


def test_other_postings_below_do_not_count():
    assert not says_closed(f"{BODY}Similar jobs\nBaker\nPosition filled")
