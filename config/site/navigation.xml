<?xml-model href="../../src/main/resources/schema/navigation.xsd"?>
<!-- A label is the key of a string in strings/. -->
<navigation>
  <mode id="tour" label="nav.tour" href="/">
    <module id="home" label="nav.home" href="/"/>
    <module id="pages" label="nav.pages" href="/tour/wording">
      <menu label="nav.wording" href="/tour/wording"/>
      <menu label="nav.parameters" href="/tour/parameters"/>
      <menu label="nav.feed" href="/tour/feed"/>
    </module>
    <module id="data" label="nav.data" href="/tour/typefaces">
      <menu label="nav.typefaces" href="/tour/typefaces"/>
      <menu label="nav.journal" href="/journal"/>
    </module>
    <module id="invoices" label="nav.invoices" href="/invoices"/>
  </mode>
  <mode id="surveys" label="nav.surveys" href="/surveys">
    <module label="surveys.title" href="/surveys" roles="signed-in"/>
    <module label="nav.new" href="/surveys/new" roles="signed-in"/>
    <module label="log.title" href="/surveys/log" roles="signed-in"/>
    <module label="account.title" href="/account" roles="signed-in"/>
    <module label="account.sign-in" href="/account/sign-in" roles="signed-out"/>
    <module label="account.sign-up" href="/account/sign-up" roles="signed-out"/>
  </mode>
</navigation>
