<xsl:stylesheet version="3.0" exclude-result-prefixes="#all" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="assessment.xsl"/>
  <xsl:param name="forms"/>

  <xsl:template match="field/@column">
    <xsl:attribute name="value" select="$this/*[name() = current()]"/>
  </xsl:template>

  <!-- A rejected form retains its original version; otherwise a retry would overwrite the other change. -->
  <xsl:template match="version">
    <input type="hidden" name="version" value="{($forms//form[@refused]/field[@name = 'version']/value, $this/version)[1]}"/>
  </xsl:template>

  <xsl:template match="copy-link">
    <a class="button quiet" href="/surveys/new?id={$this/id}" string="settings.copy"/>
  </xsl:template>
</xsl:stylesheet>
