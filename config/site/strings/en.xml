<?xml-model href="../../../src/main/resources/schema/strings.xsd"?>
<strings>
  <string key="nav.tour">Tour</string>
  <string key="nav.home">Home</string>
  <string key="nav.pages">Pages</string>
  <string key="nav.wording">Wording</string>
  <string key="nav.parameters">Parameters</string>
  <string key="nav.feed">Existing XML</string>
  <string key="nav.data">Data</string>
  <string key="nav.typefaces">From SQL</string>
  <string key="nav.journal">From files</string>

  <string key="layout.skip">Skip to the content</string>
  <string key="layout.main-menu">Main menu</string>
  <string key="layout.section-menu">In this section</string>
  <string key="layout.languages">Language</string>
  <string key="layout.edit">To change this page, edit</string>
  <string key="layout.back-to">Back to “{0}”</string>
  <string key="layout.footer">Set from XML and XSLT on {0, date, long}.</string>

  <string key="home.title">Edit a file. Refresh. It is live.</string>
  <string key="home.lead">
    This whole site is a folder of XML and XSLT. Change its menus, words or looks while it runs:
    no Java, no restart, no failed request.
  </string>
  <string key="home.menu">Move a menu</string>
  <string key="home.menu.text">Reorder the modules, or add one. The trail to the current page is marked for you.</string>
  <string key="home.string">Reword a line</string>
  <string key="home.string.text">The heading above is the string home.title. Each language has a file of its own.</string>
  <string key="home.stylesheet">Reshape the page</string>
  <string key="home.stylesheet.text">One stylesheet draws the header, the menus and the footer of every page.</string>
  <string key="home.refresh">Then put all three on the press at once</string>
  <string key="home.refresh.text">
    Until you do, visitors see none of it. If a file has a mistake, you get its line and column, and the old site serves on.
  </string>

  <string key="wording.title">Wording and languages</string>
  <string key="wording.lead">
    The language comes from the path, as in /fr/, or else from the browser. Plurals, numbers and dates follow it.
  </string>
  <string key="wording.call">In the stylesheet</string>
  <string key="wording.result">On the page</string>
  <string key="wording.sheets">{0, plural, =0 {No sheets are left} one {One sheet is left} other {# sheets are left}}</string>
  <string key="wording.untranslated">A string that has no translation falls back on English.</string>

  <string key="parameters.title">Checked parameters</string>
  <string key="parameters.lead">
    A page declares what it takes from the address. A stylesheet sees only values that passed, and text stays text.
  </string>
  <string key="parameters.text">Text</string>
  <string key="parameters.size">Size, from 12 to 96</string>
  <string key="parameters.face">Face</string>
  <string key="parameters.submit">Set it</string>
  <string key="parameters.sample">Pack my box with five dozen liquor jugs</string>
  <string key="parameters.refused">See what happens with a size of 500</string>

  <string key="feed.title">XML that you already have</string>
  <string key="feed.lead">
    A file in public/ that names a stylesheet is rendered for browsers, which are dropping XSLT. Every other client gets
    its bytes, so a feed stays a feed.
  </string>
  <string key="feed.open">Open the feed as a page</string>

  <string key="typefaces.title">Rows from SQL</string>
  <string key="typefaces.lead">
    These rows come from a query that is cached and reloads itself. If the database goes away, the page stays.
  </string>
  <string key="typefaces.name">Typeface</string>
  <string key="typefaces.kind">Kind</string>
  <string key="typefaces.year">Year</string>
  <string key="typefaces.serif">serif</string>
  <string key="typefaces.sans">sans serif</string>
  <string key="typefaces.slab">slab serif</string>
  <string key="paging.previous">Previous</string>
  <string key="paging.next">Next</string>

  <string key="journal.title">Documents from files</string>
  <string key="journal.lead">
    Each entry is a file in data/journal. Files there are content: add one, and it is listed within two seconds.
  </string>
  <string key="journal.date">{0, date, long}</string>
  <string key="journal.search.title">Search the journal</string>
  <string key="journal.search.label">Words or a "phrase", such as presses</string>
  <string key="journal.search.submit">Search</string>
  <string key="journal.search.total">{0, plural, =0 {No entry matches.} one {# entry matches.} other {# entries match.}}</string>
  <string key="journal.back">All entries</string>

  <string key="error.400">The request is not valid</string>
  <string key="error.400.text">The address, or the data that was sent, has a mistake.</string>
  <string key="error.403">This is not allowed</string>
  <string key="error.403.text">Your session may have ended, or this may belong to another account. Nothing was changed.</string>
  <string key="error.404">There is no such page</string>
  <string key="error.404.text">The link may be incomplete, or the page may have been deleted.</string>
  <string key="error.link">This link does not work</string>
  <string key="error.link.text">It may be incomplete, or it may have been withdrawn. Ask the person who sent it for a new one.</string>
  <string key="error.413">This is too large to send</string>
  <string key="error.413.text">Nothing was stored. Go back in your browser, and send less at a time.</string>
  <string key="error.422">This document is not valid</string>
  <string key="error.422.text">Correct it, and send it again.</string>
  <string key="error.4xx">The request was refused</string>
  <string key="error.4xx.text">This page cannot be used in this way.</string>
  <string key="error.503">The site is unavailable</string>
  <string key="error.503.text">Try again in a moment.</string>
  <string key="error.5xx">This page could not be made</string>
  <string key="error.5xx.text">The fault is in the site, and has been logged. Try again later.</string>
  <string key="error.reopen">Open the page again</string>
  <string key="error.home">Go to the home page</string>
  <string key="forms.cancel">Cancel</string>
  <string key="forms.too-long">This has {0} characters. Shorten it to {1}.</string>

  <string key="nav.surveys">Surveys</string>
  <string key="nav.new">New</string>

  <string key="account.lead">Build a survey or a scored test, give each person a link, and read the results. This application is made of site files alone.</string>
  <string key="account.title">Account</string>
  <string key="account.sign-in">Sign in</string>
  <string key="account.sign-up">Create an account</string>
  <string key="account.sign-out">Sign out</string>
  <string key="account.signed-in-as">You are signed in as {0}.</string>
  <string key="account.no-account">No account yet? Create one.</string>
  <string key="account.name">User name</string>
  <string key="account.display-name">Your name, as respondents will see it</string>
  <string key="account.password">Password</string>
  <string key="account.current-password">Current password</string>
  <string key="account.new-password">New password, of 8 characters or more</string>
  <string key="account.change-password">Change the password</string>
  <string key="account.sample">The account “sample” owns two assessments with answers. It has no password until you give it one (on H2, with the server stopped):</string>
  <string key="account.sample.unpacked">Or, if you started the jar by itself and it unpacked this site:</string>

  <string key="kind.survey">Survey</string>
  <string key="kind.test">Test</string>
  <string key="type.one">One choice</string>
  <string key="type.several">Several choices</string>
  <string key="type.scale">Scale</string>
  <string key="type.free">Free text</string>
  <string key="type.text">Passage of text</string>

  <string key="surveys.title">My assessments</string>
  <string key="surveys.none">You have no survey or test yet.</string>
  <string key="surveys.progress">{0, number} of {1, number} answered</string>
  <string key="surveys.closed">closed</string>
  <string key="surveys.time">{0, date, medium}, {0, time, ::HHmm} UTC</string>

  <string key="wizard.title">New survey or test</string>
  <string key="wizard.about">About</string>
  <string key="wizard.questions">Questions</string>
  <string key="wizard.review">Review</string>
  <string key="wizard.name">Title</string>
  <string key="wizard.kind">Kind</string>
  <string key="wizard.kind.survey">A survey: there are no right answers</string>
  <string key="wizard.kind.test">A test: choices earn points</string>
  <string key="wizard.prompt">Question or text</string>
  <string key="wizard.choice">Choice</string>
  <string key="wizard.steps">From 1 to</string>
  <string key="wizard.points">Points</string>
  <string key="wizard.mandatory">Must be answered</string>
  <string key="wizard.up">Move up</string>
  <string key="wizard.down">Move down</string>
  <string key="wizard.remove">Remove</string>
  <string key="wizard.removed">Removed “{0}”</string>
  <string key="wizard.undo">Undo</string>
  <string key="wizard.back">Back</string>
  <string key="wizard.next">Next</string>
  <string key="wizard.save">Save</string>
  <string key="wizard.discard">Discard the draft</string>
  <string key="wizard.discard-confirmation">Discard this draft? It cannot be restored.</string>
  <string key="wizard.resumed">This is the draft that you had not saved.</string>
  <string key="wizard.earlier">You also have an unsaved draft of an earlier copy.</string>
  <string key="wizard.restore">Open that draft</string>
  <string key="wizard.discard-earlier">Discard that draft</string>
  <string key="wizard.not-stored">The browser has no room for this draft. Your latest edits will be lost if you reload before you save.</string>
  <string key="wizard.review-points">Points: {0}</string>
  <string key="wizard.review-total">Total points: {0}</string>
  <string key="wizard.review-no-points">No question earns points, so every score will be 0.</string>
  <string key="wizard.review-steps">From 1 to {0}</string>
  <string key="wizard.final">Once saved, the questions stay as they are, so that all answers are to the same ones. You can always make a copy.</string>
  <string key="wizard.empty">Add at least one question.</string>
  <string key="wizard.needs-choices">A choice question needs two choices or more, and no other kind has choices or points.</string>
  <string key="wizard.needs-correct">Mark what is correct, or give this question no points.</string>
  <string key="wizard.needs-script">The wizard needs JavaScript.</string>
  <string key="wizard.failed">The server did not confirm the save. Your draft is kept. Save again: it will not be stored twice.</string>
  <string key="wizard.session-ended">This was not saved, because the session that opened this page has ended. Sign in as {0} and reload this tab: your draft is kept.</string>
  <string key="wizard.already-saved">Another version of this draft is already saved, and has been changed or has respondents. Save again to store this one separately.</string>

  <string key="respondents.title">Respondents</string>
  <string key="respondents.names">Names or addresses, one on each line. Each name gets a single link, so tell namesakes apart.</string>
  <string key="respondents.invite">Make their links</string>
  <string key="respondents.added">{0, plural, =0 {No new link was made.} one {One new link was made.} other {# new links were made.}} Anyone already invited keeps their link.</string>
  <string key="respondents.closed">This is closed, and takes no invitations. You can reopen it in Settings.</string>
  <string key="respondents.none">Each person gets a link of their own, which can be answered once.</string>
  <string key="respondents.name">Respondent</string>
  <string key="respondents.link">Link</string>
  <string key="respondents.answered">Answered</string>
  <string key="respondents.score">Score</string>
  <string key="respondents.withdraw">Withdraw</string>
  <string key="respondents.withdraw.confirmation">Withdraw the link of {0}? It will stop working.</string>
  <string key="respondents.already-answered">This person has answered in the meantime, so their link was not withdrawn.</string>
  <string key="respondents.copy">Copy the open links</string>
  <string key="respondents.copied">Links copied: {0}</string>
  <string key="respondents.download-links">Download the open links (CSV)</string>
  <string key="respondents.links-failed">That did not work. Reload the page, and try again.</string>
  <string key="respondents.download">Download names and scores (CSV)</string>

  <string key="results.title">Results</string>
  <string key="results.scores">Scores: {0, number, ::.#} of {1, number} on average</string>
  <string key="results.share">{0, number} ({1, number, percent})</string>
  <string key="results.mean">Mean: {0, number, ::.0}</string>
  <string key="results.correct">correct</string>
  <string key="results.written">{0, plural, =0 {No written answer yet} one {One written answer, below} other {# written answers, below}}</string>
  <string key="results.comments">Written answers</string>
  <string key="results.download">Download all answers (CSV)</string>
  <string key="csv.number">Number</string>
  <string key="csv.question">Question</string>
  <string key="csv.choice">Choice</string>
  <string key="csv.rating">Rating</string>
  <string key="csv.comment">Written answer</string>

  <string key="settings.title">Settings</string>
  <string key="settings.accepting">Open for answers</string>
  <string key="settings.save">Save</string>
  <string key="settings.copy">Make a copy</string>
  <string key="settings.copy.text">A copy opens in the wizard, with the same questions and no respondents.</string>
  <string key="settings.delete">Delete</string>
  <string key="settings.sure">Delete it for good, with all its answers</string>

  <string key="answer.lead">For {0}.{1, select, none {} other { From {1}.}} You can send your answers once.</string>
  <string key="answer.mandatory">required</string>
  <string key="answer.several">pick all that apply</string>
  <string key="answer.none">No answer</string>
  <string key="answer.points">{0, plural, one {# point} other {# points}}</string>
  <string key="answer.send">Send my answers</string>
  <string key="answer.draft">Until you send them, your answers are kept in this tab.</string>
  <string key="answer.keep-draft">Keep my answers on this device for 7 days, even if I close the tab. Do not choose this on a shared computer.</string>
  <string key="answer.incomplete">Still unanswered: no. {0}. You cannot change your answers once they are sent.</string>
  <string key="answer.required">Please answer this question.</string>
  <string key="answer.unfit">This answer does not fit the question.</string>
  <string key="answer.refused">Nothing was sent yet. Look at these questions:</string>
  <string key="answer.thanks">Thank you. Your answers have been recorded.</string>
  <string key="answer.used">This link had already been used, so these answers were not recorded.</string>
  <string key="answer.closed">This is closed, and takes no more answers.</string>

  <string key="log.title">Log</string>
  <string key="log.when">When</string>
  <string key="log.what">What</string>
  <string key="log.signed-up">Created the account</string>
  <string key="log.password">Changed the password</string>
  <string key="log.created">Created “{0}”</string>
  <string key="log.replaced">Replaced “{0}” with a later draft</string>
  <string key="log.invited">Invited respondents to “{0}”</string>
  <string key="log.invited.detail">Invited {1, plural, one {# respondent} other {# respondents}} to “{0}”</string>
  <string key="log.withdrew">Withdrew a link to “{0}”</string>
  <string key="log.withdrew.detail">Withdrew the link of {1} to “{0}”</string>
  <string key="log.changed">Changed the settings of “{0}”</string>
  <string key="log.renamed.detail">Renamed “{1}” to “{0}”</string>
  <string key="log.closed">Closed “{0}”</string>
  <string key="log.reopened">Reopened “{0}”</string>
  <string key="log.deleted">Deleted “{0}”</string>

  <string key="nav.invoices">Invoices</string>
  <string key="invoice.title">Invoice converter</string>
  <string key="invoice.lead">Send an invoice in XML. Platen validates it, then shows it as a page or prints it as a PDF. Nothing is stored.</string>
  <string key="invoice.drop">Drop an XML invoice here, or choose one</string>
  <string key="invoice.show">Validate and show</string>
  <string key="invoice.download">Download the PDF</string>
  <string key="invoice.failed">The file could not be converted. Choose it again to retry.</string>
  <string key="invoice.example.valid">Example: a valid invoice</string>
  <string key="invoice.example.invalid">Example: an invoice with errors</string>
  <string key="invoice.another">Convert another invoice</string>
  <string key="invoice.invalid">This invoice is not valid</string>
  <string key="invoice.line">Line {0}</string>
  <string key="invoice.heading">Invoice {0}</string>
  <string key="invoice.dates">Issued on {0, date, long}. Due on {1, date, long}.</string>
  <string key="invoice.seller">Seller</string>
  <string key="invoice.buyer">Buyer</string>
  <string key="invoice.description">Description</string>
  <string key="invoice.quantity">Quantity</string>
  <string key="invoice.price">Unit price</string>
  <string key="invoice.rate">VAT</string>
  <string key="invoice.amount">Amount</string>
  <string key="invoice.subtotal">Subtotal</string>
  <string key="invoice.tax">VAT at {0, number}%</string>
  <string key="invoice.total">Total in {0}</string>
  <string key="invoice.number">{0, number}</string>
  <string key="invoice.decimal">{0, number, ::.00}</string>
  <string key="invoice.percent">{0, number}%</string>
</strings>
