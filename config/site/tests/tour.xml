<?xml-model href="../../../src/main/resources/schema/tests.xsd"?>
<tests>
  <test name="the footer shows today's date" path="/" today="2030-01-31">
    <expect select="contains(//footer, 'January 31, 2030')"/>
  </test>

  <test name="the language prefix selects the strings" path="/fr/tour/parameters">
    <expect select="/html/@lang = 'fr'"/>
    <expect select="//h1 = 'Paramètres vérifiés'"/>
  </test>

  <test name="a parameter stays text" path="/tour/parameters?text=%3Cb%3Ebold">
    <expect select="//p[@class = 'specimen'] = '&lt;b>bold'"/>
  </test>

  <test name="a parameter out of range is rejected" path="/tour/parameters?size=500">
    <expect status="400"/>
  </test>

  <test name="the second page of typefaces starts at the seventh row" path="/tour/typefaces?p=2">
    <expect select="(//td)[1] = 'Times New Roman'"/>
    <expect select="count(//tr[td]) = 6"/>
  </test>

  <test name="the kind of a typeface is translated" path="/tour/typefaces">
    <data source="typefaces" file="tests/data/typefaces.xml"/>
    <expect select="string-join(//td, ', ') = 'Egyptienne, slab serif, 1956'"/>
  </test>

  <test name="the old blog address redirects" path="/blog/platen">
    <expect redirect="/journal/platen"/>
  </test>

  <test name="a journal entry has its title as the heading" path="/journal/platen">
    <expect select="//h1 = 'What a platen is'"/>
  </test>

  <test name="the journal's search finds an entry" path="/journal/search?q=inked">
    <expect select="//main//a/@href = '/journal/platen'"/>
    <expect select="not(//main//a/@href = '/journal/content')"/>
  </test>
</tests>
