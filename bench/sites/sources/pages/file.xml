<page stylesheet="xsl/rows.xsl">
  <param name="q"/>
  <data source="file" name="products"/>
</page>
