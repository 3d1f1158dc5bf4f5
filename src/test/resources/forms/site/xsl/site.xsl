<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:param name="forms"/>
  <xsl:param name="notes"/>
  <xsl:param name="user"/>
  <xsl:param name="state.color"/>
  <xsl:template match="/">
    <out color="{$state.color}"><xsl:copy-of select="$forms, $notes, $user"/></out>
  </xsl:template>
</xsl:stylesheet>
