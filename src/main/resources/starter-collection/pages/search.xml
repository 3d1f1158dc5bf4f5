<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page title="search" stylesheet="xsl/lists.xsl xsl/site.xsl">
  <param name="q"/>
  <data source="hits" page="p" size="10"/>
  <content>
    <hits/>
  </content>
</page>
