<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:param name="forms"/>
  <xsl:template match="/"><form><xsl:copy-of select="$forms//input"/></form></xsl:template>
</xsl:stylesheet>
