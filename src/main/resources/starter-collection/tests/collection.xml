<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/tests.xsd"?>
<!-- To run these: java -jar platen.jar test DIR. They supply their own data, so they still pass with your texts. -->
<tests>
  <test name="the home page links to each text" path="/">
    <data source="texts">
      <rows>
        <row name="first" slug="letters/first" path="data/texts/letters/first.xml"><title>A letter</title></row>
      </rows>
    </data>
    <expect select="//a[. = 'A letter']/@href = '/texts/letters/first'"/>
  </test>

  <test name="a text has its title as the heading" path="/texts/any">
    <input>
      <TEI xmlns="http://www.tei-c.org/ns/1.0">
        <teiHeader><fileDesc><titleStmt><title>A letter</title></titleStmt></fileDesc></teiHeader>
        <text><body><p>Dear reader</p></body></text>
      </TEI>
    </input>
    <expect select="//h1 = 'A letter'"/>
    <expect select="//main//p = 'Dear reader'"/>
  </test>

  <test name="the feed omits a text without a date" path="/feed.xml">
    <data source="texts">
      <rows>
        <row name="a" slug="a" path="data/texts/a.xml"><title>Dated</title><updated>2030-01-31</updated></row>
        <row name="b" slug="b" path="data/texts/b.xml"><title>Undated</title></row>
      </rows>
    </data>
    <expect select="string-join(/feed/entry/title, ', ') = 'Dated'"/>
  </test>
</tests>
