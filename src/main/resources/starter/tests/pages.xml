<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/tests.xsd"?>
<!-- To run these: java -jar platen.jar test DIR -->
<tests>
  <test name="the home page links to the about page" path="/">
    <expect select="//nav/a/@href = '/about'"/>
  </test>

  <test name="the menu marks the current page" path="/about">
    <expect select="//nav/a[@aria-current]/@href = '/about'"/>
  </test>

  <test name="an unknown path gets the error page" path="/no-such-page">
    <expect status="404" select="//h1 = 'Page not found'"/>
  </test>
</tests>
