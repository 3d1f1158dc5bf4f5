<?xml-model href="../../../src/main/resources/schema/strings.xsd"?>
<strings>
  <string key="nav.tour">Visite</string>
  <string key="nav.home">Accueil</string>
  <string key="nav.pages">Pages</string>
  <string key="nav.wording">Textes</string>
  <string key="nav.parameters">Paramètres</string>
  <string key="nav.feed">XML existant</string>
  <string key="nav.data">Données</string>
  <string key="nav.typefaces">En SQL</string>
  <string key="nav.journal">En fichiers</string>

  <string key="layout.skip">Aller au contenu</string>
  <string key="layout.main-menu">Menu principal</string>
  <string key="layout.section-menu">Dans cette rubrique</string>
  <string key="layout.languages">Langue</string>
  <string key="layout.edit">Pour changer cette page, modifiez</string>
  <string key="layout.back-to">Retour à « {0} »</string>
  <string key="layout.footer">Composé en XML et XSLT le {0, date, long}.</string>

  <string key="home.title">Modifiez. Actualisez. C'est en ligne.</string>
  <string key="home.lead">
    Tout ce site tient dans un dossier de XML et de XSLT. Changez ses menus, ses mots ou son allure pendant qu'il tourne :
    sans Java, sans redémarrage, sans requête perdue.
  </string>
  <string key="home.menu">Déplacez un menu</string>
  <string key="home.menu.text">Réordonnez les modules ou ajoutez-en un. Le chemin vers la page courante est marqué pour vous.</string>
  <string key="home.string">Reformulez une ligne</string>
  <string key="home.string.text">Le titre ci-dessus est le texte home.title. Chaque langue a son propre fichier.</string>
  <string key="home.stylesheet">Redessinez la page</string>
  <string key="home.stylesheet.text">Une seule feuille de style dessine l'en-tête, les menus et le pied de chaque page.</string>
  <string key="home.refresh">Puis mettez les trois sous presse d'un coup</string>
  <string key="home.refresh.text">
    D'ici là, les visiteurs n'en voient rien. Si un fichier contient une erreur, vous en recevez la ligne et la colonne,
    et l'ancien site reste en service.
  </string>

  <string key="wording.title">Textes et langues</string>
  <string key="wording.lead">
    La langue vient du chemin, comme dans /fr/, sinon du navigateur. Les pluriels, les nombres et les dates la suivent.
  </string>
  <string key="wording.call">Dans la feuille de style</string>
  <string key="wording.result">Sur la page</string>
  <string key="wording.sheets">{0, plural, =0 {Il ne reste aucune feuille} one {Il reste une feuille} other {Il reste # feuilles}}</string>

  <string key="parameters.title">Paramètres vérifiés</string>
  <string key="parameters.lead">
    Une page déclare ce qu'elle lit dans l'adresse. La feuille de style ne voit que les valeurs admises, et le texte reste du texte.
  </string>
  <string key="parameters.text">Texte</string>
  <string key="parameters.size">Corps, de 12 à 96</string>
  <string key="parameters.face">Caractère</string>
  <string key="parameters.submit">Composer</string>
  <string key="parameters.sample">Portez ce vieux whisky au juge blond qui fume</string>
  <string key="parameters.refused">Voir ce que donne un corps de 500</string>

  <string key="feed.title">Le XML que vous avez déjà</string>
  <string key="feed.lead">
    Un fichier de public/ qui nomme une feuille de style est mis en page pour les navigateurs, qui abandonnent XSLT.
    Tout autre client reçoit ses octets : un flux reste un flux.
  </string>
  <string key="feed.open">Ouvrir le flux comme une page</string>

  <string key="typefaces.title">Des lignes venues de SQL</string>
  <string key="typefaces.lead">
    Ces lignes viennent d'une requête mise en cache, qui se recharge seule. Si la base disparaît, la page reste.
  </string>
  <string key="typefaces.name">Caractère</string>
  <string key="typefaces.kind">Famille</string>
  <string key="typefaces.year">Année</string>
  <string key="typefaces.serif">à empattements</string>
  <string key="typefaces.sans">linéale</string>
  <string key="typefaces.slab">mécane</string>
  <string key="paging.previous">Précédents</string>
  <string key="paging.next">Suivants</string>

  <string key="journal.title">Des documents en fichiers</string>
  <string key="journal.lead">
    Chaque billet est un fichier de data/journal. Ces fichiers sont du contenu : ajoutez-en un, il paraît en deux secondes.
  </string>
  <string key="journal.date">{0, date, long}</string>
  <string key="journal.search.title">Chercher dans le journal</string>
  <string key="journal.search.label">Des mots ou une « expression », comme caractère</string>
  <string key="journal.search.submit">Chercher</string>
  <string key="journal.search.total">{0, plural, =0 {Aucun billet ne correspond.} one {# billet correspond.} other {# billets correspondent.}}</string>
  <string key="journal.back">Tous les billets</string>

  <string key="error.400">La requête n'est pas valide</string>
  <string key="error.400.text">L'adresse ou les données envoyées contiennent une erreur.</string>
  <string key="error.403">Ceci n'est pas autorisé</string>
  <string key="error.403.text">Votre session est peut-être terminée, ou ceci appartient à un autre compte. Rien n'a été modifié.</string>
  <string key="error.404">Cette page n'existe pas</string>
  <string key="error.404.text">Le lien est peut-être incomplet, ou la page a été supprimée.</string>
  <string key="error.link">Ce lien ne fonctionne pas</string>
  <string key="error.link.text">Il est peut-être incomplet, ou il a été retiré. Demandez-en un nouveau à la personne qui vous l'a envoyé.</string>
  <string key="error.413">Cet envoi est trop volumineux</string>
  <string key="error.413.text">Rien n'a été enregistré. Revenez en arrière dans votre navigateur, et envoyez-en moins à la fois.</string>
  <string key="error.422">Ce document n'est pas valide</string>
  <string key="error.422.text">Corrigez-le, puis envoyez-le de nouveau.</string>
  <string key="error.4xx">La requête a été refusée</string>
  <string key="error.4xx.text">Cette page ne peut pas être utilisée ainsi.</string>
  <string key="error.503">Le site est indisponible</string>
  <string key="error.503.text">Réessayez dans un instant.</string>
  <string key="error.5xx">Cette page n'a pas pu être composée</string>
  <string key="error.5xx.text">L'erreur vient du site, et a été consignée. Réessayez plus tard.</string>
  <string key="error.reopen">Rouvrir la page</string>
  <string key="error.home">Aller à l'accueil</string>
  <string key="forms.cancel">Annuler</string>
  <string key="forms.too-long">Ce texte compte {0} caractères. Raccourcissez-le à {1}.</string>

  <string key="nav.surveys">Enquêtes</string>
  <string key="nav.new">Créer</string>

  <string key="account.lead">Créez une enquête ou un test noté, donnez un lien à chacun et lisez les résultats. Cette application n'est faite que de fichiers du site.</string>
  <string key="account.title">Compte</string>
  <string key="account.sign-in">Se connecter</string>
  <string key="account.sign-up">Créer un compte</string>
  <string key="account.sign-out">Se déconnecter</string>
  <string key="account.signed-in-as">Vous êtes connecté sous le nom {0}.</string>
  <string key="account.no-account">Pas encore de compte ? Créez-en un.</string>
  <string key="account.name">Identifiant</string>
  <string key="account.display-name">Votre nom, tel que les répondants le verront</string>
  <string key="account.password">Mot de passe</string>
  <string key="account.current-password">Mot de passe actuel</string>
  <string key="account.new-password">Nouveau mot de passe, de 8 caractères au moins</string>
  <string key="account.change-password">Changer le mot de passe</string>
  <string key="account.sample">Le compte « sample » possède deux questionnaires déjà remplis. Il n'a pas de mot de passe tant que vous ne lui en donnez pas (sous H2, serveur arrêté) :</string>
  <string key="account.sample.unpacked">Ou bien, si vous avez lancé le jar seul et qu'il a extrait ce site :</string>

  <string key="kind.survey">Enquête</string>
  <string key="kind.test">Test</string>
  <string key="type.one">Choix unique</string>
  <string key="type.several">Choix multiple</string>
  <string key="type.scale">Échelle</string>
  <string key="type.free">Texte libre</string>
  <string key="type.text">Passage de texte</string>

  <string key="surveys.title">Mes questionnaires</string>
  <string key="surveys.none">Vous n'avez encore ni enquête ni test.</string>
  <string key="surveys.progress">{0, plural, one {# réponse} other {# réponses}} sur {1, number}</string>
  <string key="surveys.closed">fermé</string>
  <string key="surveys.time">{0, date, medium}, {0, time, ::HHmm} UTC</string>

  <string key="wizard.title">Nouveau questionnaire</string>
  <string key="wizard.about">Présentation</string>
  <string key="wizard.questions">Questions</string>
  <string key="wizard.review">Relecture</string>
  <string key="wizard.name">Titre</string>
  <string key="wizard.kind">Genre</string>
  <string key="wizard.kind.survey">Une enquête : il n'y a pas de bonne réponse</string>
  <string key="wizard.kind.test">Un test : les choix rapportent des points</string>
  <string key="wizard.prompt">Question ou texte</string>
  <string key="wizard.choice">Choix</string>
  <string key="wizard.steps">De 1 à</string>
  <string key="wizard.points">Points</string>
  <string key="wizard.mandatory">Réponse obligatoire</string>
  <string key="wizard.up">Monter</string>
  <string key="wizard.down">Descendre</string>
  <string key="wizard.remove">Retirer</string>
  <string key="wizard.removed">« {0} » retiré</string>
  <string key="wizard.undo">Rétablir</string>
  <string key="wizard.back">Retour</string>
  <string key="wizard.next">Suivant</string>
  <string key="wizard.save">Enregistrer</string>
  <string key="wizard.discard">Abandonner le brouillon</string>
  <string key="wizard.discard-confirmation">Abandonner ce brouillon ? Il ne pourra pas être rétabli.</string>
  <string key="wizard.resumed">Voici le brouillon que vous n'aviez pas enregistré.</string>
  <string key="wizard.earlier">Vous avez aussi le brouillon non enregistré d'une copie précédente.</string>
  <string key="wizard.restore">Ouvrir ce brouillon</string>
  <string key="wizard.discard-earlier">Abandonner ce brouillon</string>
  <string key="wizard.not-stored">Le navigateur n'a plus de place pour ce brouillon. Vos dernières modifications seront perdues si vous rechargez avant d'enregistrer.</string>
  <string key="wizard.review-points">Points : {0}</string>
  <string key="wizard.review-total">Total des points : {0}</string>
  <string key="wizard.review-no-points">Aucune question ne rapporte de points : toutes les notes seront de 0.</string>
  <string key="wizard.review-steps">De 1 à {0}</string>
  <string key="wizard.final">Une fois enregistrées, les questions ne changent plus : toutes les réponses portent ainsi sur les mêmes. Vous pourrez toujours en faire une copie.</string>
  <string key="wizard.empty">Ajoutez au moins une question.</string>
  <string key="wizard.needs-choices">Une question à choix demande au moins deux choix, et aucune autre n'a de choix ni de points.</string>
  <string key="wizard.needs-correct">Indiquez ce qui est correct, ou ne donnez aucun point à cette question.</string>
  <string key="wizard.needs-script">L'assistant a besoin de JavaScript.</string>
  <string key="wizard.failed">Le serveur n'a pas confirmé l'enregistrement. Votre brouillon est conservé. Enregistrez de nouveau : il n'y aura pas de doublon.</string>
  <string key="wizard.session-ended">Rien n'a été enregistré, car la session qui a ouvert cette page est terminée. Connectez-vous en tant que {0} et rechargez cet onglet : votre brouillon est conservé.</string>
  <string key="wizard.already-saved">Une autre version de ce brouillon est déjà enregistrée, et elle a été modifiée ou a des répondants. Enregistrez de nouveau pour garder celle-ci séparément.</string>

  <string key="respondents.title">Répondants</string>
  <string key="respondents.names">Noms ou adresses, un par ligne. Chaque nom ne reçoit qu'un lien : distinguez les homonymes.</string>
  <string key="respondents.invite">Créer leurs liens</string>
  <string key="respondents.added">{0, plural, =0 {Aucun nouveau lien.} one {Un nouveau lien a été créé.} other {# nouveaux liens ont été créés.}} Les personnes déjà invitées gardent le leur.</string>
  <string key="respondents.closed">Ce questionnaire est fermé : personne ne peut être invité. Rouvrez-le d'abord dans les réglages.</string>
  <string key="respondents.none">Chaque personne reçoit son propre lien, qui ne sert qu'une fois.</string>
  <string key="respondents.name">Répondant</string>
  <string key="respondents.link">Lien</string>
  <string key="respondents.answered">Répondu</string>
  <string key="respondents.score">Note</string>
  <string key="respondents.withdraw">Retirer</string>
  <string key="respondents.withdraw.confirmation">Retirer le lien de {0} ? Il ne fonctionnera plus.</string>
  <string key="respondents.already-answered">Cette personne a répondu entre-temps : son lien n'a pas été retiré.</string>
  <string key="respondents.copy">Copier les liens en attente</string>
  <string key="respondents.copied">Liens copiés : {0}</string>
  <string key="respondents.download-links">Télécharger les liens en attente (CSV)</string>
  <string key="respondents.links-failed">Cela n'a pas fonctionné. Rechargez la page et réessayez.</string>
  <string key="respondents.download">Télécharger les noms et les notes (CSV)</string>

  <string key="results.title">Résultats</string>
  <string key="results.scores">Notes : {0, number, ::.#} sur {1, number} en moyenne</string>
  <string key="results.share">{0, number} ({1, number, percent})</string>
  <string key="results.mean">Moyenne : {0, number, ::.0}</string>
  <string key="results.correct">correct</string>
  <string key="results.written">{0, plural, =0 {Aucune réponse rédigée} one {Une réponse rédigée, plus bas} other {# réponses rédigées, plus bas}}</string>
  <string key="results.comments">Réponses rédigées</string>
  <string key="results.download">Télécharger toutes les réponses (CSV)</string>
  <string key="csv.number">Numéro</string>
  <string key="csv.question">Question</string>
  <string key="csv.choice">Choix</string>
  <string key="csv.rating">Note sur l'échelle</string>
  <string key="csv.comment">Réponse rédigée</string>

  <string key="settings.title">Réglages</string>
  <string key="settings.accepting">Ouvert aux réponses</string>
  <string key="settings.save">Enregistrer</string>
  <string key="settings.copy">Faire une copie</string>
  <string key="settings.copy.text">La copie s'ouvre dans l'assistant, avec les mêmes questions et sans répondants.</string>
  <string key="settings.delete">Supprimer</string>
  <string key="settings.sure">Le supprimer définitivement, avec toutes ses réponses</string>

  <string key="answer.lead">Pour {0}.{1, select, none {} other { De la part de {1}.}} Vous ne pouvez envoyer vos réponses qu'une fois.</string>
  <string key="answer.mandatory">obligatoire</string>
  <string key="answer.several">plusieurs choix possibles</string>
  <string key="answer.none">Sans réponse</string>
  <string key="answer.points">{0, plural, one {# point} other {# points}}</string>
  <string key="answer.send">Envoyer mes réponses</string>
  <string key="answer.draft">Jusqu'à leur envoi, vos réponses sont conservées dans cet onglet.</string>
  <string key="answer.keep-draft">Garder mes réponses 7 jours sur cet appareil, même si je ferme l'onglet. À éviter sur un ordinateur partagé.</string>
  <string key="answer.incomplete">Encore sans réponse : nº {0}. Une fois envoyées, vos réponses ne pourront plus être modifiées.</string>
  <string key="answer.required">Merci de répondre à cette question.</string>
  <string key="answer.unfit">Cette réponse ne convient pas à la question.</string>
  <string key="answer.refused">Rien n'a encore été envoyé. Revoyez ces questions :</string>
  <string key="answer.thanks">Merci. Vos réponses ont été enregistrées.</string>
  <string key="answer.used">Ce lien avait déjà servi : ces réponses n'ont pas été enregistrées.</string>
  <string key="answer.closed">Ce questionnaire est fermé et n'accepte plus de réponses.</string>

  <string key="log.title">Historique</string>
  <string key="log.when">Quand</string>
  <string key="log.what">Quoi</string>
  <string key="log.signed-up">Compte créé</string>
  <string key="log.password">Mot de passe changé</string>
  <string key="log.created">« {0} » créé</string>
  <string key="log.replaced">« {0} » remplacé par un brouillon plus récent</string>
  <string key="log.invited">Répondants invités à « {0} »</string>
  <string key="log.invited.detail">{1, plural, one {# répondant invité} other {# répondants invités}} à « {0} »</string>
  <string key="log.withdrew">Lien vers « {0} » retiré</string>
  <string key="log.withdrew.detail">Lien de {1} vers « {0} » retiré</string>
  <string key="log.changed">Réglages de « {0} » modifiés</string>
  <string key="log.renamed.detail">« {1} » renommé en « {0} »</string>
  <string key="log.closed">« {0} » fermé</string>
  <string key="log.reopened">« {0} » rouvert</string>
  <string key="log.deleted">« {0} » supprimé</string>

  <string key="nav.invoices">Factures</string>
  <string key="invoice.title">Convertisseur de factures</string>
  <string key="invoice.lead">Envoyez une facture en XML. Platen la valide, puis l’affiche ou l’imprime en PDF. Rien n’est conservé.</string>
  <string key="invoice.drop">Déposez ici une facture XML, ou choisissez-en une</string>
  <string key="invoice.show">Valider et afficher</string>
  <string key="invoice.download">Télécharger le PDF</string>
  <string key="invoice.failed">Le fichier n’a pas pu être converti. Choisissez-le de nouveau pour réessayer.</string>
  <string key="invoice.example.valid">Exemple : une facture valide</string>
  <string key="invoice.example.invalid">Exemple : une facture erronée</string>
  <string key="invoice.another">Convertir une autre facture</string>
  <string key="invoice.invalid">Cette facture n’est pas valide</string>
  <string key="invoice.line">Ligne {0}</string>
  <string key="invoice.heading">Facture {0}</string>
  <string key="invoice.dates">Émise le {0, date, long}. À régler avant le {1, date, long}.</string>
  <string key="invoice.seller">Vendeur</string>
  <string key="invoice.buyer">Acheteur</string>
  <string key="invoice.description">Désignation</string>
  <string key="invoice.quantity">Quantité</string>
  <string key="invoice.price">Prix unitaire</string>
  <string key="invoice.rate">TVA</string>
  <string key="invoice.amount">Montant</string>
  <string key="invoice.subtotal">Total hors taxes</string>
  <string key="invoice.tax">TVA à {0, number} %</string>
  <string key="invoice.total">Total TTC en {0}</string>
  <string key="invoice.number">{0, number}</string>
  <string key="invoice.decimal">{0, number, ::.00}</string>
  <string key="invoice.percent">{0, number} %</string>
</strings>
