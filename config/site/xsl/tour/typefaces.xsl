<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:import href="../paging.xsl"/>
  <xsl:mode on-no-match="shallow-copy"/>

  <!-- The page's <data> arrives under the name of its source, as <rows><row>… -->
  <xsl:param name="typefaces"/>

  <xsl:template match="typefaces">
    <table>
      <tr><th string="typefaces.name"/><th string="typefaces.kind"/><th class="number" string="typefaces.year"/></tr>
      <xsl:for-each select="$typefaces/rows/row">
        <tr><td>{name}</td><td string="typefaces.{kind}"/><td class="number">{released}</td></tr>
      </xsl:for-each>
    </table>
    <xsl:apply-templates select="$typefaces/rows" mode="paging"/>
  </xsl:template>
</xsl:stylesheet>
