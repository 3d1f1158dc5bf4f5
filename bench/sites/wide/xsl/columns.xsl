<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:param name="wide"/>

  <xsl:template match="/">
    <html>
      <table>
        <xsl:for-each select="$wide/rows/row">
          <tr><xsl:for-each select="*"><td class="{name()}">{.}</td></xsl:for-each></tr>
        </xsl:for-each>
      </table>
    </html>
  </xsl:template>
</xsl:stylesheet>
