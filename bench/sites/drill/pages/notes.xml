<page>
  <data source="latest"/>
  <form redirect="/notes?id={note_id}" invalidates="latest">
    <field name="message"/>
    <insert record="note"/>
  </form>
</page>
