<page stylesheet="xsl/rows.xsl">
  <param name="q"/>
  <data source="sql" name="products"/>
</page>
