<!-- Slow enough that the load generator needs little CPU to offer ten times the cluster's capacity. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:param name="q"/>
  <xsl:template match="/">{count((1 to 400000)[contains(concat(., $q), '7r')])}</xsl:template>
</xsl:stylesheet>
