<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="../data/layout.xsl"/>
  <xsl:param name="products"/>

  <xsl:template match="page">
    <table>
      <xsl:for-each select="$products/rows/row">
        <tr>
          <td><a href="/products/{id}?q={$q}"><xsl:value-of select="name"/></a></td>
          <td><xsl:value-of select="price"/></td>
          <td><xsl:value-of select="stock"/></td>
        </tr>
      </xsl:for-each>
    </table>
  </xsl:template>
</xsl:stylesheet>
