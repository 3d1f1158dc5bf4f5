<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page title="texts" stylesheet="xsl/lists.xsl xsl/site.xsl">
  <data source="texts"/>
  <content>
    <h1>Letters and accounts of a small printing house</h1>
    <p class="lead">An invented edition. Put your own XML or Markdown files in <code>data/texts/</code>, and they are
      listed and searchable.</p>
    <texts/>
  </content>
</page>
