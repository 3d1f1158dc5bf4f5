<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:mode on-no-match="shallow-copy"/>
  <xsl:template match="stock"><stock><xsl:value-of select=". + 1"/></stock></xsl:template>
</xsl:stylesheet>
