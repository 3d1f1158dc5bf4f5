<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- Links to the pages before and after these <rows>. -->
  <xsl:template match="rows" mode="paging">
    <nav class="paging">
      <xsl:for-each select="@previous, @next">
        <a href="?p={.}" rel="{substring(name(), 1, 4)}" string="paging.{name()}"/>
      </xsl:for-each>
    </nav>
  </xsl:template>
</xsl:stylesheet>
