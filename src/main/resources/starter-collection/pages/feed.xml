<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page stylesheet="xsl/feed.xsl">
  <data source="texts"/>
</page>
