<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:param name="navigation"/>

  <xsl:template match="/"><html><ul><xsl:apply-templates select="$navigation/*/*"/></ul></html></xsl:template>

  <xsl:template match="mode | module | menu">
    <li class="{@current}">
      <a href="{@href}">{@label}</a>
      <xsl:if test="*"><ul><xsl:apply-templates select="*"/></ul></xsl:if>
    </li>
  </xsl:template>
</xsl:stylesheet>
