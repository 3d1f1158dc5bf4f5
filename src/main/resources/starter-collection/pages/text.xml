<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page document="data/texts/{*name}.xml" stylesheet="xsl/text.xsl xsl/site.xsl" title-select="//*:title" title="untitled">
  <param name="name"/>
</page>
