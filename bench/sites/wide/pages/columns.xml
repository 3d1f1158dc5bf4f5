<page stylesheet="xsl/columns.xsl">
  <param name="q"/>
  <data source="wide"/>
</page>
