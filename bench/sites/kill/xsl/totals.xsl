<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text"/>
  <xsl:param name="totals" select="()"/>
  <xsl:param name="counts" select="()"/>
  <xsl:template match="/">
    <xsl:value-of select="($totals, $counts)/rows/row/string-join(*, ' ')" separator="&#10;"/>
  </xsl:template>
</xsl:stylesheet>
